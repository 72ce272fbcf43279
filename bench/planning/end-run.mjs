// Tells the built reporter of one generated suite's run, and prints the CPU time that it takes after the last test.
// Usage: end-run.mjs <shape> <spec files>
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import HealReporter from '../../dist/reporter.js';
import { SHAPES, suiteOf } from './suites.mjs';

const shape = SHAPES[process.argv[2]];
const count = Number(process.argv[3]);
const root = realpathSync(mkdtempSync(join(tmpdir(), 'playwright-heal-bench-')));
process.once('exit', () => rmSync(root, { recursive: true, force: true }));

const { files, tests } = suiteOf(shape, count);
for (const [file, text] of Object.entries(files)) {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), text);
}
const cases = tests.map(({ file, status }) => ({
  id: file,
  expectedStatus: 'passed',
  titlePath: () => ['', '', file, 'saves'],
  location: { file: join(root, file), line: 3 },
  outcome: () => (status === 'passed' ? 'expected' : 'unexpected'),
}));
const reporter = new HealReporter({ configDir: root });
reporter.onBegin({ projects: [{ name: '', testDir: join(root, 'tests') }] }, { allTests: () => cases });
for (const [index, { status, events }] of tests.entries()) {
  const body = Buffer.from(JSON.stringify({ version: 1, events }));
  reporter.onTestEnd(cases[index], { status, retry: 0, attachments: [{ name: '_heal-events', body }] });
}

const before = process.cpuUsage();
await reporter.onEnd({ status: 'passed', startTime: new Date(), duration: 1 });
const { user, system } = process.cpuUsage(before);

const { fixes, degraded } = JSON.parse(readFileSync(join(root, 'heal-report/summary.json'), 'utf8'));
if (fixes.total !== shape.fixes(count) || degraded.length > 0)
  throw new Error(`${fixes.total} fixes instead of ${shape.fixes(count)}. ${JSON.stringify(degraded)}`);
console.log((user + system) / 1e6);
