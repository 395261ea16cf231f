// A bot that sends one reply and then has nothing to do. Arguments: platform, the fake's URL, ending.
import { concat, interval, map, of } from 'rxjs';
import { deliver, streamReply } from '../../index.js';
import type { Subject } from '../fakes/fake.js';

const [name, url, ending] = process.argv.slice(2) as [string, string, string];
const { subject }: { subject: Subject } = await import(`../fakes/${name}.js`);
const transport = subject.connect({ url })(subject.variants[0]!, 0);
const endless = concat(of('Hello.', { type: 'message_end' } as const), interval(1000).pipe(map(() => 'More. ')));

const subscription = (ending === 'cancelled' ? endless : of('Hello.'))
  .pipe(streamReply(transport, { mode: 'final' }), deliver(transport, { typing: ending === 'completed' }))
  .subscribe({ complete: () => console.log('completed'), error: () => console.log('failed') });

function cancel() {
  subscription.unsubscribe();
  console.log('cancelled');
}

// The test closes stdin when it is time.
if (ending === 'cancelled') process.stdin.on('end', cancel).resume();
