// Compiled and run outside the checkout, as an ES module and as CommonJS, with no platform SDK installed.
import { deliver, markdown, parseConfig, planReply, streamReply, telegram } from 'rxjs-reply';
import { checkChannel, memoryTransport, streamTokens } from 'rxjs-reply/testing';
import { requestJson } from 'rxjs-reply/transport';
import { whatsappTransport } from 'rxjs-reply/whatsapp';

const chat = memoryTransport(telegram);
const plan = planReply(parseConfig('{ channels: { telegram: { streamMode: "off" } } }'), chat);

streamTokens('| 雨 | &amp; |\n|-|-|\n| 1 | 2 |')
  .pipe(streamReply(chat, plan), deliver(chat, plan))
  .subscribe(({ message }) =>
    console.log(
      message.text.split('\n')[0],
      checkChannel(markdown).length,
      typeof whatsappTransport,
      typeof requestJson,
    ),
  );
