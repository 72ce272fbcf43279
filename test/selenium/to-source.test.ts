import { readFileSync, rmSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { toSource } from '../../src/webdriver/to-source.js';
import { ScratchProject } from '../patch/scratch-project.js';

const SOURCE = `interface Page {
  title: string;
}
export const book = (driver: Driver) => driver.findElement(By.id('book'));
`;

function compile(options) {
  const { root } = new ScratchProject({ 'my src/a.ts': SOURCE });
  const file = `${root}/dist/a.js`;
  buildSync({ entryPoints: [`${root}/my src/a.ts`], outfile: file, format: 'cjs', ...options });
  const before = readFileSync(file, 'utf8').split('findElement')[0].split('\n');
  return { source: `${root}/my src/a.ts`, frame: { file, line: before.length, column: before.at(-1).length + 1 } };
}

test.for(['linked', 'inline'])('a frame in compiled code is followed through a map that is %s', (sourcemap) => {
  const { source, frame } = compile({ sourcemap });
  expect(toSource(frame)).toEqual({ file: source, line: 4, column: 48 });
});

test('with no map, or no source, a frame stays as it is', () => {
  const plain = compile({});
  const orphan = compile({ sourcemap: true });
  rmSync(orphan.source);
  expect([plain.frame, orphan.frame].map(toSource)).toEqual([plain.frame, orphan.frame]);
});
