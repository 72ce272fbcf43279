// The memory and CPU time that reading a trace's log takes, by the log's size and kind.
// Usage: node bench/learn/run.mjs
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkout } from '../../scripts/setup-tools.mjs';
import { loadInternals } from '../load-internals.mjs';

const MEGABYTE = 1_000_000;
const { openZip, readTrace, after, before, lines, snapshot, start, zipOf } = await loadInternals(
  `export * from './src/cli/learn/open-zip.ts';
   export * from './src/cli/learn/read-trace.ts';
   export * from './test/learn/samples.ts';`,
  join(checkout, 'dist'),
);

const scattered = (number) => ((number * 2654435761) % 2 ** 32).toString(36);
const table = (page) =>
  Array.from({ length: 2000 }, (_, row) => ['TR', { class: 'row' }, ['TD', {}, scattered(page * 2000 + row)]]);

/** Each gives the next piece of a log. */
const KINDS = {
  snapshots: (index) => `${lines(snapshot('1', 'after', ['HTML', {}, ...table(index)]))}\n`,
  'console messages': (index) => `${lines({ type: 'console', text: scattered(index) })}\n`,
  calls: (index) => `${lines(before(`${index}`, 'click', { selector: scattered(index) }))}\n`,
  'blank lines': () => '\n'.repeat(MEGABYTE),
  'one line': () => 'x'.repeat(MEGABYTE),
};
const LOGS = [
  ['snapshots', 1],
  ['snapshots', 200],
  ['console messages', 50],
  ['calls', 60],
  ['blank lines', 95],
  ['one line', 95],
];

/** Runs in a process of its own, since a peak of memory never goes down. */
async function measure(file) {
  const outcome = await readTrace(await openZip(file)).then(
    () => 'read',
    ({ message }) => message,
  );
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  return { peakMB: Math.round(maxRSS / 1000), cpuMs: Math.round((userCPUTime + systemCPUTime) / 1000), outcome };
}

function writeTrace(file, kind, megabytes) {
  const pieces = [`${lines(start({ title: 'a' }), before('1', 'click'), snapshot('1', 'before'), after('1'))}\n`];
  for (let size = 0; size < megabytes * MEGABYTE; size += pieces.at(-1).length) pieces.push(KINDS[kind](pieces.length));
  writeFileSync(file, zipOf({ '0.trace': pieces.join('') }));
}

const [role, ...args] = process.argv.slice(2);
const inChild = (...rest) => execFileSync(process.execPath, [fileURLToPath(import.meta.url), ...rest]).toString();
if (role === 'measure') console.log(JSON.stringify(await measure(...args)));
else if (role === 'write') writeTrace(...args);
else {
  const folder = mkdtempSync(join(tmpdir(), 'playwright-heal-bench-'));
  const file = join(folder, 'trace.zip');
  const rows = LOGS.map(([kind, megabytes]) => {
    inChild('write', file, kind, `${megabytes}`);
    return { log: `${megabytes} MB of ${kind}`, ...JSON.parse(inChild('measure', file)) };
  });
  rmSync(folder, { recursive: true });
  console.table(rows.map((row) => ({ ...row, timesSmallest: Number((row.peakMB / rows[0].peakMB).toFixed(1)) })));
}
