import { parse, parseExpression } from '@babel/parser';
import { traverseFast } from '@babel/types';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toPatch } from '../../src/patch/to-patch.js';
import { formatQuery } from './rehearse.js';
import { IMPORT, ScratchProject, SPEC } from './scratch-project.js';

const STALE = 'Stale';
const AWKWARD = ["'", '"', '`', '\\', '${', '}', '$&', '*/', '//', '\n', '\r', '\u2028', '\u00a0', ' >> ', '😀', 'é'];

const pageText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', minLength: 1, maxLength: 3 })), {
    minLength: 1,
    maxLength: 6,
  })
  .map((pieces) => pieces.join(''));

/** Each gives the file that holds the literal, its text, and the expression by which the spec reaches it. */
const ORIGINS = [
  (literal) => ['ui.ts', `export const NAME = ${literal};`, 'ui.NAME'],
  (literal) => ['ui.ts', `export enum Names {\n  Save = ${literal},\n}`, 'ui.Names.Save'],
  (literal) => ['ui.ts', `export class Form {\n\tstatic save = ${literal} as string;\n}`, 'ui.Form.save'],
  (literal) => ['ui.js', `export const name = () =>\n    /* ${STALE} */ ${literal}`, 'ui.name()'],
  (literal) => ['ui.cjs', `module.exports = { form: [${literal}] };`, 'ui.form[0]'],
  () => ['ui.json', `{\n  "save": "${STALE}",\n  "unused": "${STALE}"\n}`, 'ui.save'],
];

const layout = fc.record({
  origin: fc.constantFrom(...ORIGINS),
  quote: fc.constantFrom("'", '"', '`'),
  mark: fc.constantFrom('', '\uFEFF'),
  head: fc.constantFrom('', '// 😀 保存\n', `const unused = '${STALE}';\n\n`),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  last: fc.constantFrom('', '\n'),
});

function stringsOf(file, text) {
  const strings = [];
  const options = { sourceType: 'unambiguous', plugins: ['typescript'] };
  traverseFast(file.endsWith('.json') ? parseExpression(text) : parse(text, options), (node) => {
    const value =
      node.type === 'StringLiteral' ? node.value : node.quasis?.map((quasi) => quasi.value.cooked).join('…');
    if (value !== undefined) strings.push({ value, start: node.start, end: node.end });
  });
  return strings;
}

test('whatever the page says, the patched file parses and differs only in the intended literal', async () => {
  const property = fc.asyncProperty(layout, pageText, async ({ origin, quote, mark, head, lineEnd, last }, name) => {
    const [file, body, expression] = origin(`${quote}${STALE}${quote}`);
    const top = file.endsWith('.json') ? '' : head;
    const before = `${mark}${top}${body}${last}`.replaceAll('\n', lineEnd);
    const project = new ScratchProject({
      [file]: before,
      [SPEC]: `${IMPORT}import * as ui from './${file}';\ntest('t', ({ page }) => page.getByText(${expression}).click());`,
    });
    const plan = await project.plan(() => [formatQuery({ by: 'text', text: { value: name, match: 'loose' } })]);
    project.git(['apply', '-'], toPatch(plan, project.root));

    const after = project.read(file);
    const index = stringsOf(file, before).findIndex(
      ({ value }, at) => value === STALE && at >= Number(top.includes(STALE)),
    );
    const [was, is] = [stringsOf(file, before)[index], stringsOf(file, after)[index]];
    expect(is.value).toBe(name);
    expect(after.slice(0, is.start + 1)).toBe(before.slice(0, was.start + 1));
    expect(after.slice(is.end - 1)).toBe(before.slice(was.end - 1));
  });
  await fc.assert(property, { seed: 20261225, numRuns: 150 });
});
