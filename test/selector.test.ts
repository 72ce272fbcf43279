import { parseExpression } from '@babel/parser';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cssName, cssString } from '../src/selector/css-units.js';
import { formatQuery, parseQuery } from '../src/selector/query.js';
import { joinParts, splitSelector } from '../src/selector/split-selector.js';
import { toCode, toLiteral } from '../src/selector/to-code.js';
import { fromUnits, splitAtFrame, textsOf, toUnits } from '../src/selector/units.js';

const check = (arbitrary, assertion) => fc.assert(fc.property(arbitrary, assertion), { seed: 7, numRuns: 300 });
const awkward = fc.string({
  minLength: 1,
  unit: fc.constantFrom(...'ab1 "\'`\\/[]()=,.#:é字', '>>', ' >> ', '${', '\n', '😀'),
});
const text = fc.record({ value: awkward, match: fc.constantFrom('exact', 'loose') });
const query = fc.oneof(
  fc.record({ by: fc.constantFrom('text', 'label', 'placeholder', 'alt', 'title', 'has-text'), text }),
  fc.record({ by: fc.constant('role'), role: fc.constant('button'), name: text, states: fc.constant([]) }),
  fc.record({ by: fc.constant('testid'), attribute: fc.constant('data-qa'), text }),
);
const part = fc.oneof(
  query.map(formatQuery),
  awkward.map((value) => `a[title=${cssString(value)}] > b.${cssName(value)}`),
  awkward.map((value) => `p:has-text(${cssString(value, "'")})`),
  fc.constantFrom('nth=-1', "//a[text()='x >> y']", 'internal:control=enter-frame', "text=it's"),
);

test('a selector splits into the parts that it was made of, whatever their texts hold', () => {
  check(fc.array(part, { minLength: 1, maxLength: 5 }), (parts) => {
    const selector = parts.join(' >> ');
    expect(splitSelector(selector).map(({ source }) => source)).toEqual(parts);
    expect(joinParts(splitSelector(selector))).toBe(selector);
    expect(fromUnits(toUnits(selector))).toBe(selector);
    const { frame, inner } = splitAtFrame(`${selector} >> b`);
    expect(frame + inner).toBe(`${selector} >> b`);
  });
});

test('anything at all is cut into units with nothing lost', () => {
  const piece = fc.constantFrom(...'a.#[]()"\'=:>+~,*\\/@ ', '//', 'xpath=', 'css=', 'text()', ':nth-child(2)');
  check(fc.string({ unit: piece, maxLength: 14 }), (selector) => {
    expect(fromUnits(toUnits(`a >> ${selector}`))).toBe(joinParts(splitSelector(`a >> ${selector}`)));
  });
});

test('a query reads back as it was written', () => {
  check(query, (written) => {
    expect(parseQuery(splitSelector(formatQuery(written))[0])).toEqual(written);
  });
});

test('escaped CSS names and strings read back as their values', () => {
  check(awkward, (value) => {
    const [{ tokens }] = toUnits(`#${cssName(value)}[title=${cssString(value)}]`);
    expect(tokens.map((token) => token.value)).toEqual([value, value]);
  });
});

test('an XPath gives its steps, and the texts and attributes that they ask for', () => {
  check(
    awkward.filter((value) => !/["\\]/.test(value)),
    (value) => {
      const units = toUnits(`//tr[@data-key="${value}"]/td[2]//a[contains(text(), "${value}")]`);
      expect(units.map(({ tokens }) => tokens[0].value)).toEqual(['tr', 'td', 'a']);
      expect(units[0].tokens.find(({ type }) => type === 'attribute')).toMatchObject({ name: 'data-key', value });
      expect(textsOf(units[2])).toEqual([{ value, match: 'loose' }]);
    },
  );
});

test('page text stays text in a literal', () => {
  check(
    fc.tuple(fc.oneof(awkward, fc.string({ unit: 'binary' })), fc.constantFrom("'", '"', '`')),
    ([value, quote]) => {
      const node = parseExpression(toLiteral(value, quote));
      expect(node.value ?? node.quasis.map((quasi) => quasi.value.cooked).join('|')).toBe(value);
    },
  );
});

test('a selector is shown as the calls that make it', () => {
  expect(
    toCode(
      '#pay >> internal:control=enter-frame >> tr >> internal:has-text="Bo"i >> internal:role=button[name="Go"s] >> nth=0',
    ),
  ).toBe(
    "locator('#pay').contentFrame().locator('tr').filter({ hasText: 'Bo' }).getByRole('button', { name: 'Go', exact: true }).first()",
  );
});
