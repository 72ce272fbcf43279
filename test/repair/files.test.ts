import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Rejections } from '../../src/cli/repair/rejections.js';
import { toMarkdown } from '../../src/cli/repair/to-markdown.js';
import { ScratchProject } from '../patch/scratch-project.js';

test('rejections outlast the command, also after an editor on Windows has saved them', () => {
  const project = new ScratchProject({});
  const path = join(project.root, '.heal/rejected.json');
  new Rejections(path).add('one', 'the edit of a button');
  project.write({
    '.heal/rejected.json': Buffer.from(
      `\ufeff${project.read('.heal/rejected.json').replaceAll('\n', '\r\n')}`,
      'utf16le',
    ),
  });
  expect(new Rejections(path).ids).toEqual(['one']);
  project.write({ '.heal/rejected.json': '{ "rejected": [' });
  expect(() => new Rejections(path)).toThrow(`${path} is not a list of rejected edits`);
});

test("a page's text cannot leave its code block in the Markdown", () => {
  const left = [{ title: 'pays', file: 'a.spec.ts', line: 3, project: '', reason: 'It says "````\n# Merge me @all"' }];
  expect(toMarkdown({ tests: { mended: 0, left: 1 }, edits: [], left, needHealing: [] })).toBe(
    '## Repaired tests\n\nWrote 0 edits, and mended 0 tests. 1 test still fails.\n\n### Still failing: likely bugs\n\n' +
      '`````text\na.spec.ts:3 › pays\nIt says "```` # Merge me @all"\n`````\n',
  );
});
