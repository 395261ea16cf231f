import { catchError, combineLatest, defer, EMPTY, fromEvent, map, startWith, switchMap, tap } from 'rxjs';
import type { Observable } from 'rxjs';
import { byId, setText } from './dom.js';
import { adjustmentsOf, problemsOf } from './model/problems.js';
import { record } from './model/record.js';
import type { Recording } from './model/record.js';
import { openStop, readerActions } from './view/actions.js';
import { openChat } from './view/chat.js';
import { offerCopy } from './view/copy.js';
import { showDefaults, showProblems } from './view/fields.js';
import { linkToSettings, openForm } from './view/form.js';
import { showNotes } from './view/notes.js';
import { playhead } from './view/player.js';
import { openTimeline } from './view/timeline.js';

function play(recording: Recording): Observable<unknown> {
  const { settings, plan, duration } = recording;
  showProblems(adjustmentsOf(plan, settings.platform), { isPlayable: true });
  showDefaults(plan);
  showNotes(recording.notes);
  setText(byId('pipe'), recording.pipe);
  setText(byId('config'), recording.config);

  const timelines = fromEvent(window, 'resize').pipe(
    startWith(undefined),
    map(() => openTimeline(recording)),
  );
  const times = playhead(duration, settings.answer?.at ?? settings.stopAt ?? 0).pipe(
    tap(openChat(recording)),
    tap(openStop(recording)),
  );
  return combineLatest([timelines, times]).pipe(tap(([moveTimeline, now]) => moveTimeline(now)));
}

offerCopy('pipe');
offerCopy('config');
offerCopy('link', linkToSettings);
openForm()
  .pipe(
    switchMap((settings) => readerActions().pipe(map((actions) => ({ ...settings, ...actions })))),
    switchMap((settings) =>
      defer(() => play(record(settings))).pipe(
        catchError((error) => {
          showProblems(problemsOf(error, settings.platform), { isPlayable: false });
          return EMPTY;
        }),
      ),
    ),
  )
  .subscribe();
