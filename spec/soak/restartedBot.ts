// A bot, built like the examples, that stores the ids of its open reply and mends that reply when it starts again.
// Arguments: platform, variant, the fake's URL, the file for the ids, and the answer. One that ends in a space never ends.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { concat, EMPTY, NEVER, of } from 'rxjs';
import { onShutdown, reply } from '../../docs/examples/botSupport.js';
import type { DeliveryEvent } from '../../index.js';
import type { Subject } from '../fakes/fake.js';

const WRAP_UP_MS = 200;

const [name, variant, url, store, answer] = process.argv.slice(2) as [string, string, string, string, string];
const { subject }: { subject: Subject } = await import(`../fakes/${name}.js`);
const ids = new Set<string>(existsSync(store) ? JSON.parse(readFileSync(store, 'utf8')) : []);

function onEvent(event: DeliveryEvent) {
  if (event.type === 'preview' || event.type === 'message') ids.add(event.id);
  if (event.type === 'removed') ids.delete(event.id);
  if ('id' in event) writeFileSync(store, JSON.stringify([...ids]));
  console.log(event.type === 'wait' ? event.cause : event.type);
}

onShutdown(() => {}, WRAP_UP_MS);
const source = concat(of(answer), answer.endsWith(' ') ? NEVER : EMPTY);
await reply(source, subject.connect({ url })(variant, 0), { replace: [...ids], typing: false, onEvent });
rmSync(store, { force: true });
