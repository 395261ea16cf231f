import { catchError, concat, concatMap, EMPTY, ignoreElements, type Observable } from 'rxjs';
import type { Answer, Requests } from './request.js';

/** An upload's receipt has the file's id, where a message's has its `ts`. */
export const isFileId = (id: string): boolean => id.startsWith('F');

const messagesWith = ({ file }: Answer, channel: string): string[] =>
  Object.values(file?.shares ?? {}).flatMap((channels) => channels[channel]?.flatMap(({ ts }) => ts ?? []) ?? []);

/** Deletes a file. Its message goes first if Slack tells which that is, since it could stay behind as a placeholder. */
export function removeFile(request: Requests['request'], file: string, channel: string): Observable<unknown> {
  const removeMessages = request('files.info', { file }).pipe(
    concatMap((answer) => messagesWith(answer, channel)),
    concatMap((ts) => request('chat.delete', { channel, ts })),
    ignoreElements(),
    catchError(() => EMPTY),
  );
  return concat(removeMessages, request('files.delete', { file }));
}
