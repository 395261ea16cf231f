import { catchError, concatMap, defer, map, of, tap, type Observable } from 'rxjs';
import type { Button, Transport } from '../../lib/transport/index.js';
import { TEXT_ELEMENT, type Cards } from './card.js';
import type { ContactMasks } from './contacts.js';
import { failBeforePosting } from './failure.js';
import type { Post } from './post.js';
import type { Requester } from './request.js';

/** A card that exists apart from its message. Feishu refuses a change whose `sequence` is not the highest yet. */
interface Entity {
  readonly path: string;
  sequence: number;
  text: string;
}

interface Changes {
  readonly stream: NonNullable<Transport['stream']>;
  /** Rewrites any card of the bot's, streamed or not. */
  readonly rewrite: (id: string, text: string, buttons?: readonly Button[]) => Observable<unknown>;
}

export function cardChanges(request: Requester, post: Post, cards: Cards, masks: ContactMasks): Changes {
  /** By the id of its message. */
  const entities = new Map<string, Entity>();
  /** Another try of a start must post the same card, since Feishu may answer it with the first try's message. */
  let lastMade: { readonly nonce: string; readonly text: string; readonly cardId: string } | undefined;

  const make = (text: string, nonce: string): Observable<string> =>
    lastMade?.nonce === nonce && lastMade.text === text
      ? of(lastMade.cardId)
      : request('POST', 'cardkit/v1/cards', { type: 'card_json', data: cards.write(text, { streaming: true }) }).pipe(
          catchError(failBeforePosting),
          map(({ card_id: cardId = '' }) => cardId),
          tap((cardId) => (lastMade = { nonce, text, cardId })),
        );

  const change = (id: string, method: 'PUT' | 'PATCH', part: string, body: object): Observable<unknown> =>
    defer(() => {
      const entity = entities.get(id);
      if (!entity) throw new RangeError('The message is no streaming card of this transport.');
      return request(method, entity.path + part, { ...body, sequence: ++entity.sequence });
    });

  const rewrite: Changes['rewrite'] = (id, whole, buttons = []) =>
    masks.change(id, whole, (text) => {
      const card = cards.write(text, { buttons });
      return entities.has(id)
        ? change(id, 'PUT', '', { card: { type: 'card_json', data: card } })
        : request('PATCH', `im/v1/messages/${encodeURIComponent(id)}`, { content: card });
    });

  return {
    rewrite,
    stream: {
      whole: 'revises',
      start: (whole, _, options) =>
        masks.post(whole, (text) =>
          make(text, options.nonce).pipe(
            concatMap((cardId) =>
              post('interactive', JSON.stringify({ type: 'card', data: { card_id: cardId } }), options).pipe(
                tap(({ id }) => entities.set(id, { path: `cardkit/v1/cards/${cardId}`, sequence: 0, text })),
              ),
            ),
          ),
        ),
      append: (id, whole) =>
        masks.change(id, whole, (text) =>
          change(id, 'PUT', `/elements/${TEXT_ELEMENT}/content`, { content: text }).pipe(
            tap(() => Object.assign(entities.get(id) ?? {}, { text })),
          ),
        ),
      // A stream that has expired may drop text without an error, so the last text goes as a whole card.
      stop: (id, content) =>
        masks
          .change(id, (content ?? entities.get(id))?.text ?? '', (text) =>
            change(id, 'PATCH', '/settings', { settings: cards.closed(text) }),
          )
          .pipe(concatMap((answer) => (content ? rewrite(id, content.text) : of(answer)))),
    },
  };
}
