import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { OF_EFFECTS } from '../src/reasons/of-effects.js';
import { OF_ELEMENTS } from '../src/reasons/of-elements.js';
import { OF_STEPS } from '../src/reasons/of-steps.js';

const read = (file) => readFileSync(file, 'utf8');
const pages = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const anchorsOf = (file) =>
  [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.for(['README.md', 'CHANGELOG.md', 'examples/shop/README.md', ...pages])(
  'each link of %s leads somewhere',
  (page) => {
    const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);

test('each key in "My step was not healed" is that of a reason', () => {
  const cells = read('docs/not-healed.md').match(/(?<=\|) (`[a-z-]+`,? )+ *(?=\|)/g);
  const reasons = { ...OF_ELEMENTS, ...OF_STEPS, ...OF_EFFECTS };
  expect(cells.flatMap((cell) => cell.match(/[a-z-]+/g)).filter((key) => !(key in reasons))).toEqual([]);
});
