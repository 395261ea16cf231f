import agent from './agent.md';
import code from './code.md';
import reasoning from './reasoning.md';
import table from './table.md';
import unruly from './unruly.txt';

export const AGENT_SAMPLE = 'An agent at work';

/** By the name that the page shows. */
export const SAMPLES: Readonly<Record<string, string>> = {
  'An unruly reply': unruly,
  [AGENT_SAMPLE]: agent,
  'Steps and code': code,
  'A table and three scripts': table,
  'Reasoning first': reasoning,
};
