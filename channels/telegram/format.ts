import { catchError, throwError, type Observable } from 'rxjs';
import type { Channel } from '../../lib/render/index.js';
import { KnownFailure, type Content } from '../../lib/transport/index.js';
import { telegram } from './channel.js';
import { richRefusal } from './failure.js';
import type { TelegramContent } from './rich/blocks.js';
import { fitsClassic, richChannel } from './rich/channel.js';
import { isRightToLeft } from './rich/direction.js';

/** A request, given the parameters that hold its content. */
type ContentRequest = (parameters: object, isRich: boolean) => Observable<unknown>;

/** How a transport's messages are written. */
interface Format {
  readonly channel: Channel<TelegramContent>;
  /** Makes `request` with the content written as a rich or a classic message. */
  submit(content: TelegramContent, request: ContentRequest): Observable<unknown>;
}

/** A `parse_mode` would undo the entities. The key is set so that a transformer does not add its default. */
const classicParameters = ({ text, entities = [] }: Content): object => ({ text, entities, parse_mode: undefined });

export const classicFormat: Format = {
  channel: telegram,
  submit: (content, request) => request(classicParameters(content), false),
};

/**
 * Rich messages, until Telegram refuses one. From then on the channel writes classic ones, so a message that was
 * written before and is too long for that comes out right when it is cut again.
 */
export function richFormat(token: string): Format {
  let isRich = true;
  return {
    channel: richChannel(() => isRich),
    submit(content, request) {
      const { blocks } = content;
      if (!blocks || !isRich) {
        if (fitsClassic(content)) return classicFormat.submit(content, request);
        return throwError(() => new KnownFailure({ kind: 'tooLong', reason: 'It is too long for a classic message.' }));
      }
      // Detection would make mentions and commands of the model's text.
      const rich_message = { blocks, skip_entity_detection: true, ...(isRightToLeft(content) && { is_rtl: true }) };
      return request({ rich_message }, true).pipe(
        catchError((error: unknown) => {
          const reason = richRefusal(error, token);
          if (reason === undefined) throw error;
          isRich = false;
          throw new KnownFailure({ kind: fitsClassic(content) ? 'retry' : 'tooLong', reason });
        }),
      );
    },
  };
}
