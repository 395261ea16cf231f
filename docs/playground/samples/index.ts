import agent from './agent.md';
import code from './code.md';
import reasoning from './reasoning.md';
import table from './table.md';
import unruly from './unruly.txt';

interface Sample {
  readonly text: string;
  /** The other fields that picking it sets, by name. Any checkbox that is not named is cleared. */
  readonly sets?: Readonly<Record<string, string>>;
}

/** By the name that the page shows. */
export const SAMPLES: Readonly<Record<string, Sample>> = {
  'An unruly reply': { text: unruly },
  'An agent at work': { text: agent, sets: { agent: 'on', checklist: 'on', mode: 'progress' } },
  'An agent asks for approval': {
    text: 'The brewing guide is ready. Everyone will see it once it is published, so I need your approval first.',
    sets: { approval: 'on' },
  },
  'An album': { text: 'These are the colours to look for in the cup.', sets: { album: 'on' } },
  'A model in a loop': {
    text: `The kettle should be at 70 °C for sencha.\n\n${'Wait, let me check that again. '.repeat(400)}`,
    sets: { speed: '300' },
  },
  'Steps and code': { text: code },
  'A table and three scripts': { text: table },
  'Reasoning first': { text: reasoning },
};
