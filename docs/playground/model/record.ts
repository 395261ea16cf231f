import { parseConfig, planReply } from 'rxjs-reply';
import { chatOf } from './chat.js';
import { configText, usageText } from './configText.js';
import { checkReply } from './limits.js';
import { notesOf } from './notes.js';
import { pipeText } from './pipeText.js';
import { run } from './run.js';
import type { Run } from './run.js';
import type { FormSettings } from './settings.js';
import type { PageNote } from './wording.js';

/** A reply's run, and the texts that the page shows beside it. */
export interface Recording extends Run {
  readonly notes: readonly PageNote[];
  readonly pipe: string;
  readonly config: string;
}

/** Bad settings throw. */
export function record(settings: FormSettings): Recording {
  checkReply(settings.reply);
  const config = configText(settings);
  const plan = planReply(parseConfig(config), chatOf(settings));
  const result = run(settings, plan);
  return {
    ...result,
    notes: notesOf(result),
    pipe: pipeText(result.stages, settings),
    config: `${usageText(settings, plan)}\n${config}`,
  };
}
