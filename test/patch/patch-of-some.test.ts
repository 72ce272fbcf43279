import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/patch/apply-edits.js';
import { headerOf, toHunks } from '../../src/patch/diff-text.js';
import { patchOfSome } from '../../src/patch/patch-of-some.js';

/** Each line has two locators, and a step may be put before it. */
const edit = fc.record({ line: fc.nat(19), part: fc.nat(2), isInPatch: fc.boolean(), isTicked: fc.boolean() });

test('any choice of edits gives a patch that makes just those', () => {
  const edits = fc.uniqueArray(edit, { minLength: 1, maxLength: 8, selector: ({ line, part }) => `${line} ${part}` });
  fc.assert(
    fc.property(edits, fc.constantFrom('\n', '\r\n'), fc.boolean(), (drawn, newline, isEnded) => {
      const lines = Array.from({ length: 20 }, (_, line) => `step${line}('#a${line}-', '#b${line}-');`);
      const text = lines.join(newline) + (isEnded ? newline : '');
      const changes = drawn.map(({ line, part, ...rest }) => {
        const before = [`#a${line}-`, `#b${line}-`, ''][part];
        const start = text.indexOf(before || `step${line}(`);
        const edit = { start, before, after: before ? `.new${part}` : `open();${newline}` };
        return { ...rest, edit, file: '../a b.ts', hunk: toHunks(text, applyEdits(text, [edit]), 0) };
      });
      const textWith = (some) =>
        applyEdits(
          text,
          some.map((change) => change.edit),
        );
      const whole = headerOf('e2e/a b.ts') + toHunks(text, textWith(changes.filter(({ isInPatch }) => isInPatch)), 3);
      const ticked = changes.filter(({ isTicked }) => isTicked);
      fc.pre(ticked.length > 0);
      const patch = patchOfSome(ticked, whole, 'e2e/web/');
      expect(applyPatch(text, patch, { autoConvertLineEndings: false })).toBe(textWith(ticked));
      if (ticked.every(({ isInPatch }) => isInPatch))
        expect(patch).toBe(headerOf('e2e/a b.ts') + toHunks(text, textWith(ticked), 3));
    }),
    { seed: 17, numRuns: 300 },
  );
});

test('two edits of the same words give no patch', () => {
  const to = (name) => ({
    file: 'a.ts',
    isInPatch: false,
    hunk: toHunks("click('#old');\n", `click('#${name}');\n`, 0),
  });
  expect(patchOfSome([to('new'), to('next')], '', '')).toBeUndefined();
});
