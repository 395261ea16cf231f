import JSON5 from 'json5';
import type { Plan } from 'rxjs-reply';
import { buttonsOf, showsChecklist } from './scene.js';
import { countsIn, keyOn, PLATFORMS, SIZES } from './settings.js';
import type { FormSettings } from './settings.js';

/** How to use the configuration, as a comment, with the options that it has no key for. */
export function usageText(settings: FormSettings, plan: Plan): string {
  const options = [
    '...plan',
    'signal',
    ...(buttonsOf(settings).length > 0 ? ['buttons'] : []),
    ...(settings.approval ? ['approval'] : []),
    ...(showsChecklist(settings, plan) ? ["draft: { ...plan.draft, status: 'steps' }"] : []),
  ];
  return `// const plan = planReply(parseConfig(thisText), chat);
// await sendReply(source, chat, { ${options.join(', ')} });`;
}

interface Section {
  [name: string]: Section | string | number | boolean;
}

/** The settings as a configuration file. The page parses this very text, so the library is what checks them. */
export function configText({ platform, mode, pauses, sizes }: FormSettings): string {
  const config: Section = {};
  const set = (key: string, value: Section[string]): void => put(config, keyOn(platform, key).split('.'), value);

  set('channels.*.streaming.mode', mode === 'blocks' || mode === 'final' ? 'off' : mode);
  if (mode === 'blocks') set('channels.*.streaming.block.enabled', true);
  if (mode === 'blocks' && pauses !== 'off') set('agents.defaults.humanDelay.mode', pauses);
  for (const size of SIZES) {
    const typed = sizes[size.label]?.trim();
    if (!typed || !countsIn(mode, size)) continue;
    if (size.label !== 'Line limit' || !/^none$/i.test(typed)) {
      set(size.key, Number.isNaN(Number(typed)) ? typed : Number(typed));
    } else if (PLATFORMS[platform].maxLinesPerMessage < Infinity) {
      // A configuration has no word for "none", but no message has more lines than characters.
      set(size.key, PLATFORMS[platform].platformLimit);
    }
  }
  return `${JSON5.stringify(config, { space: 2 })}\n`;
}

function put(section: Section, [name = '', ...rest]: string[], value: Section[string]): void {
  if (rest.length === 0) section[name] = value;
  else put((section[name] ??= {}) as Section, rest, value);
}
