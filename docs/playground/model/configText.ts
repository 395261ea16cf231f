import JSON5 from 'json5';
import { countsIn, keyOn, SIZES } from './settings.js';
import type { FormSettings } from './settings.js';

const USAGE = '// const plan = planReply(parseConfig(thisText), chat);\n// await sendReply(source, chat, plan);';

interface Section {
  [name: string]: Section | string | number | boolean;
}

/** The settings as a configuration file. The page parses this very text, so the library is what checks them. */
export function configText({ platform, mode, pauses, sizes }: FormSettings): string {
  const config: Section = {};
  const set = (key: string, value: Section[string]): void => put(config, key.split('.'), value);

  set(`channels.${platform}.streaming.mode`, mode === 'blocks' || mode === 'final' ? 'off' : mode);
  if (mode === 'blocks') set(`channels.${platform}.streaming.block.enabled`, true);
  if (mode === 'blocks' && pauses !== 'off') set('agents.defaults.humanDelay.mode', pauses);
  for (const size of SIZES) {
    const typed = sizes[size.label]?.trim();
    if (typed && countsIn(mode, size)) set(keyOn(platform, size), Number.isNaN(Number(typed)) ? typed : Number(typed));
  }
  return `${USAGE}\n${JSON5.stringify(config, { space: 2 })}\n`;
}

function put(section: Section, [name = '', ...rest]: string[], value: Section[string]): void {
  if (rest.length === 0) section[name] = value;
  else put((section[name] ??= {}) as Section, rest, value);
}
