import { isMentioned, isMidSentence, type Setting } from './setting.js';
import { tagSyntax } from './tagScanner.js';

/** The start of a gpt-oss message, such as `<|start|>assistant<|channel|>final<|message|>`, while it is incomplete. */
export const UNFINISHED_HEADER = /<\|(?:start|channel)\|>(?:(?!<\|message\|>).){0,200}/;

export type ReasoningTag = 'opener' | 'closer' | 'channel' | 'turnEnd' | 'answerChannel' | 'final';

export const REASONING_TAGS = /* @__PURE__ */ tagSyntax<ReasoningTag>(
  /[<[◁]/,
  [
    /<\/?(?:[a-z]{1,8}:)?(?:[a-z]{0,9}|(?:think|thinking|thought|reasoning)[ \t][^<>\n]{0,200})/,
    /\[\/?(?:T|TH|THI|THIN|THINK)?|◁\/?[a-z]{0,5}/,
    /<\|\w{0,16}\|?|<channel\||<\|channel>[a-z]{0,6}|<｜[a-z▁]{0,15}｜?/,
    UNFINISHED_HEADER,
  ],
  {
    opener: [
      /<(?:[a-z]{1,8}:)?(?:think|thinking|thought|reasoning)(?:[ \t][^<>\n]{0,200})?(?<!\/)>/i,
      /\[THINK]|◁think▷/,
    ],
    closer: [
      /<\/(?:[a-z]{1,8}:)?(?:think|thinking|thought|reasoning)(?:[ \t][^<>\n]{0,200})?(?<!\/)>/i,
      /\[\/THINK]|◁\/think▷|<channel\|>|<\|(?:END_THINKING|end_of_thought)\|>/,
    ],
    // Tokens of a template, which no answer holds by chance.
    channel: [
      /(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>/,
      /<\|channel>(?:thought)?|<\|(?:START_THINKING|begin_of_thought)\|>/,
    ],
    turnEnd: [/<\|(?:end|im_end|endoftext|eot_id)\|>|<｜end▁of▁sentence｜>/],
    answerChannel: [/(?:<\|start\|>assistant)?<\|channel\|>(?:final|commentary)<\|message\|>/],
    final: [/<final>/],
  },
);

/** The word that pairs an opener with its closer. */
export const nameOf = (tag: string): string => /think(?:ing)?|thought|reasoning|$/.exec(tag.toLowerCase())?.[0] ?? '';

/** Whether an opener in the answer may begin a section. */
export function mayOpen(tag: string, setting: Setting): boolean {
  const { position, after } = setting;
  if (isMentioned(setting) || /^[,:;)]/.test(after) || (tag.startsWith('[') && after.startsWith('('))) return false;
  if (!isMidSentence(setting)) return true;
  // `List<Thought>` is a type, and a heading or list item may end in the name of a tag.
  return !/^<[A-Z][a-z]/.test(tag) && !(position === 'markedLine' && after.startsWith('\n'));
}

/** Whether a closer that has no opener ends reasoning. In mid-sentence, only one that clearly breaks it off does. */
export function endsReasoning(setting: Setting): boolean {
  const { before, after } = setting;
  if (isMentioned(setting)) return false;
  return (
    !isMidSentence(setting) || before.endsWith('.') || (/\S$/.test(before) && /^(?:$|\s*\n|[\p{Lu}\d])/u.test(after))
  );
}
