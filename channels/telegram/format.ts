import { catchError, throwError, type Observable } from 'rxjs';
import type { Channel } from '../../lib/render/index.js';
import { KnownFailure, type Content } from '../../lib/transport/index.js';
import { telegram } from './channel.js';
import { richRefusal } from './failure.js';
import type { TelegramContent } from './rich/blocks.js';
import { fitsClassic, richChannel } from './rich/channel.js';
import { isRightToLeft } from './rich/direction.js';

/** A request, given the parameters that hold its content. */
type Carrier = (written: object, isRich: boolean) => Observable<unknown>;

/** How a transport's messages are written. */
interface Format {
  readonly channel: Channel<TelegramContent>;
  carry(content: TelegramContent, carrier: Carrier): Observable<unknown>;
}

/** A transformer that sets a default `parse_mode`, which would undo the entities, leaves it alone if the key is there. */
const written = ({ text, entities = [] }: Content): object => ({ text, entities, parse_mode: undefined });

export const classicFormat: Format = {
  channel: telegram,
  carry: (content, carrier) => carrier(written(content), false),
};

/**
 * Rich messages, until Telegram refuses one. From then on the channel writes classic ones, so a message that was
 * written before and is too long for that comes out right when it is cut again.
 */
export function richFormat(token: string): Format {
  let isRich = true;
  return {
    channel: richChannel(() => isRich),
    carry(content, carrier) {
      const { blocks } = content;
      if (!blocks || !isRich) {
        if (fitsClassic(content)) return classicFormat.carry(content, carrier);
        return throwError(() => new KnownFailure({ kind: 'tooLong', reason: 'It is too long for a classic message.' }));
      }
      // Detection would make mentions and commands of the model's text.
      const rich_message = { blocks, skip_entity_detection: true, ...(isRightToLeft(content) && { is_rtl: true }) };
      return carrier({ rich_message }, true).pipe(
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
