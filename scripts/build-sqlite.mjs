// Gets the binary of better-sqlite3, unless it is there.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, fail, succeedsQuietly } from './setup-tools.mjs';

if (!existsSync(join(checkout, 'node_modules/better-sqlite3/build/Release/better_sqlite3.node'))) {
  console.log('Installing SQLite.');
  // Where it cannot be downloaded it is compiled, and optimising it would take minutes.
  const env = { CFLAGS: '-O0', CXXFLAGS: '-O0', JOBS: 'max', ...process.env };
  if (!succeedsQuietly('npm', ['rebuild', 'better-sqlite3', '--ignore-scripts=false'], { env }))
    fail('better-sqlite3 could not be installed. Its output is above.');
}
