import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { succeeds } from '../../../scripts/setup-tools.mjs';

const home = new URL('..', import.meta.url);
const read = (url) => JSON.parse(readFileSync(url, 'utf8'));

/** Installs the releases in the corpus's own package.json, unless they are there. */
export function install() {
  const wanted = Object.entries(read(new URL('package.json', home)).dependencies);
  if (wanted.every(([name, range]) => versionOf(name) === range.split('@').at(-1))) return;
  // Only their built files are used. Every version is exact, so a lock file would add nothing.
  const args = ['install', '--ignore-scripts', '--no-package-lock', '--no-audit', '--no-fund'];
  if (!succeeds('npm', args, { cwd: fileURLToPath(home) })) throw new Error('npm install failed in bench/corpus.');
}

export function versionOf(name) {
  const manifest = new URL(`node_modules/${name}/package.json`, home);
  return existsSync(manifest) ? read(manifest).version : undefined;
}
