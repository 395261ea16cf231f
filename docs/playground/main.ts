import { catchError, defer, EMPTY, switchMap, tap } from 'rxjs';
import type { Observable } from 'rxjs';
import { byId, setText } from './dom.js';
import { problemsOf } from './model/problems.js';
import { record } from './model/record.js';
import type { Recording } from './model/record.js';
import { openChat } from './view/chat.js';
import { offerCopy } from './view/copy.js';
import { openForm, showDefaults, showProblems } from './view/form.js';
import { showNotes } from './view/notes.js';
import { playhead } from './view/player.js';
import { openTimeline } from './view/timeline.js';

function play(recording: Recording): Observable<number> {
  showProblems([]);
  showDefaults(recording.plan);
  showNotes(recording.notes);
  setText(byId('pipe'), recording.pipe);
  setText(byId('config'), recording.config);
  return playhead(recording.duration).pipe(tap(openChat(recording)), tap(openTimeline(recording)));
}

offerCopy('pipe');
offerCopy('config');
openForm()
  .pipe(
    switchMap((settings) =>
      defer(() => play(record(settings))).pipe(
        catchError((error) => {
          showProblems(problemsOf(error, settings.platform));
          return EMPTY;
        }),
      ),
    ),
  )
  .subscribe();
