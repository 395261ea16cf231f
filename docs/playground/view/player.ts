import { animationFrames, fromEvent, map, merge, of, startWith, switchMap, takeWhile, tap } from 'rxjs';
import type { Observable } from 'rxjs';
import { byId, setText } from '../dom.js';
import { seconds } from '../model/wording.js';

/** The time to show, as the clock runs and as the buttons and the slider move it. */
export function playhead(duration: number, from: number): Observable<number> {
  const toggle = byId('play');
  const slider = byId<HTMLInputElement>('time');
  slider.max = String(duration);
  let now = 0;
  let playing = false;

  const pauseAt = (at: number): Observable<number> => of(at).pipe(tap(() => (playing = false)));
  const playFrom = (start: number): Observable<number> =>
    animationFrames().pipe(
      map(({ elapsed }) => Math.min(start + elapsed, duration)),
      startWith(start),
      takeWhile((at) => at < duration, true),
      tap((at) => (playing = at < duration)),
    );

  return merge(
    fromEvent(toggle, 'click', () => (playing ? pauseAt(now) : playFrom(now < duration ? now : 0))),
    fromEvent(byId('skip'), 'click', () => pauseAt(duration)),
    fromEvent(slider, 'input', () => pauseAt(slider.valueAsNumber)),
  ).pipe(
    startWith(
      matchMedia('(prefers-reduced-motion: reduce)').matches ? pauseAt(duration) : playFrom(Math.min(from, duration)),
    ),
    switchMap((times) => times),
    tap((at) => {
      now = at;
      slider.valueAsNumber = at;
      slider.ariaValueText = `${seconds(at)} of ${seconds(duration)} seconds`;
      setText(byId('clock'), `${seconds(at)} / ${seconds(duration)} s`);
      setText(toggle, playing ? 'Pause' : at < duration ? 'Play' : 'Replay');
    }),
  );
}
