import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { checkout } from '../scripts/setup-tools.mjs';

/** Imports what the package does not export. The bundle goes into a `dist` folder, since it reads the probes there. */
export async function loadInternals(exportLines, dist) {
  // Node keeps each module that it has loaded, by its name.
  const outfile = join(dist, `internals-${randomUUID()}.js`);
  const stdin = { contents: exportLines, resolveDir: checkout };
  await build({ stdin, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
  const internals = await import(pathToFileURL(outfile));
  rmSync(outfile);
  return internals;
}
