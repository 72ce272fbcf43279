// Measures what a run costs after its last test, when every spec file had a heal: the memory, the patch and the report.
// Usage: run.mjs [rounds]
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { SHAPES } from './suites.mjs';

const [FEW, MANY] = [200, 2000];
const MOST = { secondsForFew: 3, ratio: 12 };
const rounds = Number(process.argv[2] ?? 3);

/** Each is a new process, as after a real run, so loading the planner counts. */
function cpuSeconds(shape, count) {
  const script = fileURLToPath(new URL('end-run.mjs', import.meta.url));
  const output = execFileSync(process.execPath, [script, shape, String(count)], { encoding: 'utf8' });
  return Number(output.trim().split('\n').at(-1));
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}. CPU time, median of ${rounds}.\n`);
console.log(`| Each file has | ${FEW} files | ${MANY} files | Ratio |\n| --- | --- | --- | --- |`);
for (const shape of Object.keys(SHAPES)) {
  const times = Array.from({ length: rounds }, () => [FEW, MANY].map((count) => cpuSeconds(shape, count)));
  const [few, many] = [0, 1].map((index) => median(times.map((pair) => pair[index])));
  const isOver = few >= MOST.secondsForFew || many / few > MOST.ratio;
  const cells = [shape, `${few.toFixed(1)} s`, `${many.toFixed(1)} s`, `${(many / few).toFixed(1)}×`];
  console.log(`| ${cells.join(' | ')}${isOver ? ', over the target' : ''} |`);
  if (isOver) process.exitCode = 1;
}
