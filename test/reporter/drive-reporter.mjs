// Tells the built reporter of many passing tests, in a process of its own, whose limits a test can set.
// Usage: drive-reporter.mjs <tests> <name of this run> [no-sqlite | unprivileged | killed | mounted | no-birthtime]
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { createRequire, isBuiltin, syncBuiltinESMExports } from 'node:module';
import v8 from 'node:v8';
import HealReporter from '../../dist/reporter.js';

const [count, name, fault] = process.argv.slice(2);
if (fault === 'no-sqlite') {
  process.dlopen = () => {
    throw new Error('invalid ELF header');
  };
}
if (fault === 'killed') {
  // The reporter reads its spooled records back as it writes them. By the last, SQLite has had to use the disk.
  const { deserialize } = v8;
  let chunks = 0;
  v8.deserialize = (bytes) => (++chunks === 11 ? process.kill(process.pid, 'SIGKILL') : deserialize(bytes));
}
if (fault === 'mounted') {
  const { renameSync } = fs;
  fs.renameSync = (from, to) => {
    if (to.endsWith('.sqlite')) throw Object.assign(new Error('busy'), { code: 'EBUSY' });
    renameSync(from, to);
  };
}
if (fault === 'no-birthtime') {
  // Such a file system gives the time of the last change, which is another after every write.
  const { statSync } = fs;
  fs.statSync = (...given) => {
    const stats = statSync(...given);
    return stats && Object.assign(stats, { birthtimeMs: stats.ctimeMs });
  };
}
syncBuiltinESMExports();
if (fault === 'unprivileged' && process.getuid() === 0) {
  // Root may write anywhere. The checkout may be closed to others, so SQLite is loaded first.
  if (!isBuiltin('node:sqlite')) new (createRequire(import.meta.url)('better-sqlite3'))(':memory:');
  process.setuid(65534);
}

async function bytesInUse() {
  for (const _ of [1, 2, 3]) {
    await new Promise(setImmediate);
    globalThis.gc();
  }
  return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
}

const reporter = new HealReporter();
reporter.onBegin({ projects: [] }, { allTests: () => [] });
const before = await bytesInUse();
// Playwright keeps every result.
const results = [];
for (let index = 0; index < Number(count); index++) {
  const id = `${name} ${index}`;
  const step = (use) => ({
    project: '',
    selector: `#${id}-${use}`,
    page: '/',
    test: id,
    use: 0,
    shape: '',
    print: 'p',
  });
  const records = [0, 1, 2, 3].map((use) => ({ ...step(use), body: randomBytes(1500).toString('hex') }));
  const uses = records.map(({ selector, page }) => ({ selector, page, sites: [{ file: 'a.ts', line: 1, column: 1 }] }));
  const events = [
    { type: 'records', records },
    { type: 'uses', uses },
  ];
  const test = {
    id,
    expectedStatus: 'passed',
    titlePath: () => ['', '', 'a.ts', id],
    location: { file: 'a.ts', line: 1 },
  };
  const body = Buffer.from(JSON.stringify({ version: 1, events }));
  results.push({ status: 'passed', retry: 0, attachments: [{ name: '_heal-events', body }] });
  reporter.onTestEnd(test, results.at(-1));
}
const grown = (await bytesInUse()) - before;
await reporter.onEnd({ status: 'passed', startTime: new Date(), duration: 1 });
console.log(`${results.length} tests kept ${Math.round(grown / 1e6)} MB`);
