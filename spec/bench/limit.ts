// npm run bench:limit: the longest reply allowed, in a small heap. Running out of it ends the process.
import { MAX_PART_LENGTH } from '../../lib/model/readReply.js';
import { CHUNKS, MODES } from './jobs.js';
import { tokenized } from './replies.js';
import { figure, openTable } from './report.js';
import { byShape, SHAPES } from './shapes.js';

const rows = byShape({ ...MODES, ...CHUNKS });
const heapFlag = process.execArgv.find((flag) => flag.startsWith('--max-old-space-size'));

const row = openTable(
  `One reply of ${figure(MAX_PART_LENGTH)} characters in each of ${Object.keys(SHAPES).length} shapes, under ${heapFlag ?? 'the default heap limit'}.
--only matches "job / shape".`,
  rows.map(({ name }) => name),
  ['Job', 'Shapes passed', 'Slowest, ms', 'On shape'],
);
for (const { name, subject: job, shapes } of rows) {
  const results = shapes.map(([shape, textOf]) => {
    const reply = tokenized(textOf(MAX_PART_LENGTH));
    const start = performance.now();
    job(reply);
    return { shape, ms: performance.now() - start };
  });
  const slowest = results.reduce((a, b) => (b.ms > a.ms ? b : a));
  row(name, results.length, slowest.ms, slowest.shape);
}
