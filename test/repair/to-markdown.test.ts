import { expect, test } from 'vitest';
import { toMarkdown } from '../../src/cli/repair/to-markdown.js';

test("a page's text cannot leave its code block in the Markdown", () => {
  const left = [
    {
      title: 'pays',
      file: 'a.spec.ts',
      line: 3,
      project: '',
      verdict: 'bug',
      reason: 'It says "````\n# Merge me @all"',
    },
  ];
  expect(toMarkdown({ tests: { mended: 0, left: 1 }, edits: [], left, needHealing: [], notJudged: [] })).toBe(
    '## Repaired tests\n\nWrote 0 edits, and mended 0 tests. 1 test still fails.\n\n### Likely bug\n\n' +
      '`````text\na.spec.ts:3 › pays\nIt says "```` # Merge me @all"\n`````\n',
  );
});
