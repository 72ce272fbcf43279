import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const files = ['docs', 'examples', 'skills', 'src']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((file) => /\.(md|ts|yml|json)$/.test(file) && !file.includes('node_modules'));

test('no command that we give lets npx fetch a package of our name', () => {
  const mayFetch = /\bnpx\W+(args\W+)?((y|yes)\W+)?playwright-heal/;
  const found = ['README.md', ...files].filter((file) => mayFetch.test(readFileSync(file, 'utf8')));
  expect(found).toEqual([]);
});
