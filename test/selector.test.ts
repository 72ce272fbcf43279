import { createRequire } from 'node:module';
import { parseExpression } from '@babel/parser';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conditionsOf, isSelfContained, staysNear } from '../src/selector/conditions.js';
import { cssName, cssString } from '../src/selector/css.js';
import { dependenciesOf } from '../src/selector/dependencies.js';
import { toLiteral } from '../src/selector/literal.js';
import { argumentOf, callsOf, queryCall, splitAtFrame, textsOf } from '../src/selector/locator.js';
import { PLAYWRIGHT } from '../src/selector/playwright/dialect.js';
import { withHealedStart, withHealedTokens } from '../src/selector/renames.js';

const { parse, print, toCode } = PLAYWRIGHT;
const { iso: playwright } = createRequire(import.meta.url)('playwright-core/lib/coreBundle');

const check = (arbitrary, assertion) => fc.assert(fc.property(arbitrary, assertion), { seed: 7, numRuns: 300 });
const awkward = fc.string({
  minLength: 1,
  unit: fc.constantFrom(...'ab1 "\'`\\/[]()=,.#:é字', '>>', ' >> ', '${', '\n', '😀'),
});
const text = fc.record({ value: awkward, match: fc.constantFrom('exact', 'loose') });
const inBrackets = fc.oneof(
  fc.record({ by: fc.constantFrom('placeholder', 'alt', 'title'), text }),
  fc.record({ by: fc.constant('role'), role: fc.constant('button'), name: text, states: fc.constant([]) }),
  fc.record({ by: fc.constant('testid'), attributes: fc.constantFrom(['data-qa'], ['data-qa', 'data-cy']), text }),
);
const query = fc.oneof(inBrackets, fc.record({ by: fc.constantFrom('text', 'label', 'has-text'), text }));
const printQuery = (written) => print([queryCall(written)]);
const call = fc.oneof(
  query.map(printQuery),
  awkward.map((value) => `a[title=${cssString(value)}] > b.${cssName(value)}`),
  awkward.map((value) => `p:has-text(${cssString(value, "'")})`),
  fc.constantFrom('nth=-1', "//a[text()='x >> y']", 'internal:control=enter-frame', "text=it's"),
);

describe("beside Playwright's own parser", () => {
  test('a selector has the same calls, whatever their texts hold', () => {
    check(fc.array(call, { maxLength: 5 }), (calls) => {
      const selector = ['main', ...calls].join(' >> ');
      const ours = callsOf(parse(selector)).map(print);
      expect(ours).toEqual(['main', ...calls]);
      expect(ours.map((one) => playwright.parseSelector(one).parts[0])).toEqual(
        playwright.parseSelector(selector).parts,
      );
    });
  });

  test('CSS has the same compounds, combinators and texts', () => {
    const step = fc.tuple(fc.constantFrom(' ', ' > ', '>', ' + ', '~'), awkward);
    check(fc.array(step, { maxLength: 3 }), (steps) => {
      const css = `ul${steps.map(([lead, value]) => `${lead}li.${cssName(value)}:text-is(${cssString(value)})`).join('')}`;
      const [{ simples }] = playwright.parseCSS(css, playwright.customCSSNames).selector;
      const units = parse(css);
      expect(units.map((_, index) => units[index + 1]?.lead.trim() ?? '')).toEqual(
        simples.map(({ combinator }) => combinator),
      );
      expect(units.flatMap(textsOf).map(({ value }) => value)).toEqual(
        simples.flatMap(({ selector }) => selector.functions.flatMap(({ args }) => args)),
      );
    });
  });

  test('a printed query asks for the text that was meant', () => {
    check(inBrackets, (written) => {
      const [{ body }] = playwright.parseSelector(printQuery(written)).parts;
      const [{ value, caseSensitive }] = playwright.parseAttributeSelector(body, true).attributes;
      expect({ value, match: caseSensitive ? 'exact' : 'loose' }).toEqual(argumentOf(written));
    });
  });

  test('a query is shown as asLocator shows it', () => {
    check(
      query.filter(({ by, text }) => by !== 'has-text' || text.match === 'loose'),
      (written) => {
        const selector = `main >> ${printQuery(written)}`;
        expect(toCode(selector)).toBe(playwright.asLocator('javascript', selector));
      },
    );
  });

  test.each([
    "locator('#pay').contentFrame().locator('tr').filter({ hasText: 'Bo' }).getByRole('button', { name: 'Go', exact: true }).first()",
    "getByRole('heading', { name: /^a]b$/i, includeHidden: true, level: 2 }).last()",
    "getByRole('tab', { name: 'Map', selected: true }).nth(3)",
    "getByRole('button', { name: 'Go', description: 'Sends it' })",
    "locator('li').filter({ has: getByLabel('City', { exact: true }) }).filter({ hasNotText: /x/ })",
    "locator('li').filter({ hasNot: locator('b') }).and(getByTitle('Hi')).or(getByAltText('Logo'))",
    "locator('form').locator(getByPlaceholder('Name')).getByTestId('go')",
    "frameLocator().locator('//a[2]').locator('text=Go')",
  ])('%s is printed from its meaning alone, and shown as asLocator shows it', (code) => {
    const selector = playwright.unsafeLocatorOrSelectorAsSelector('javascript', code, 'data-testid');
    const unwritten = (unit) =>
      /^(css|xpath)$/.test(unit.syntax) || unit.tokens[0].type === 'text'
        ? unit
        : {
            ...unit,
            tokens: unit.tokens.map((token) => ({ ...token, source: '', inner: token.inner?.map(unwritten) })),
          };
    const printed = print(parse(selector).map(unwritten));
    expect([toCode(selector), playwright.asLocator('javascript', printed)]).toEqual([code, code]);
  });
});

test('anything at all is parsed with nothing lost', () => {
  const piece = fc.constantFrom(
    ...'a.#[]()"\'=:+~,*\\/@ ',
    ' > ',
    '//',
    'xpath=',
    'css=',
    'internal:has=',
    'text()',
    ':nth-child(2)',
    ':has(',
  );
  check(fc.string({ unit: piece, maxLength: 14 }), (selector) => {
    const { frame, inner } = splitAtFrame(parse(`a >> ${selector}`));
    expect(print([...frame, ...inner])).toBe(`a >> ${selector.trim()}`);
  });
});

test('a query reads back as it was written', () => {
  check(query, (written) => {
    expect(parse(printQuery(written))[0].query).toEqual(written);
  });
});

test('escaped CSS names and strings read back as their values', () => {
  check(awkward, (value) => {
    const [{ tokens }] = parse(`#${cssName(value)}[title=${cssString(value)}]`);
    expect(tokens.map((token) => token.value)).toEqual([value, value]);
  });
});

test('an XPath gives its steps, and the texts and attributes that they ask for', () => {
  check(
    awkward.filter((value) => !/["\\]/.test(value)),
    (value) => {
      const units = parse(`//tr[@data-key="${value}"]/td[2]//a[contains(text(), "${value}")]`);
      expect(units.map(({ tokens }) => tokens[0].value)).toEqual(['tr', 'td', 'a']);
      expect(units[0].tokens.find(({ type }) => type === 'attribute')).toMatchObject({ name: 'data-key', value });
      expect(textsOf(units[2])).toEqual([{ value, match: 'loose' }]);
    },
  );
});

test.each([
  ['#a .b[c]', 0, true, true],
  ['internal:role=row[name="Bo"i] >> a >> nth=0', 0, false, true],
  ['//ul/li[@a="b" and @c="d"]', 0, false, true],
  ['label + input:visible', 0, false, false],
  ['li:not(.done):has(b) >> internal:has-not-text="x"i', 3, false, false],
  ['internal:role=tab[selected=true][level=2]', 1, false, true],
])('%s has %i conditions; it is self-contained: %s; it stays near: %s', (selector, ...answers) => {
  const units = parse(selector);
  expect([conditionsOf(units).length, isSelfContained(units), staysNear(units)]).toEqual(answers);
});

// These selectors are the keys of records, so a memory loses its records if they change.
test.each([
  ['#pay >> internal:control=enter-frame >> a', '#pay', '#till', '#till >> internal:control=enter-frame >> a'],
  ['li >> internal:has="b.new" >> a', 'li >> b.new', 'li >> i', 'li >> internal:has="i" >> a'],
  ['ul li:has(> b.new) a', 'ul li >> > b.new', 'ul li >> i', 'ul li:has(i) a'],
])('%s depends on %s', (selector, needed, replacement, mended) => {
  const [{ locator, splice }] = dependenciesOf(parse(selector));
  expect([print(locator), print(splice(parse(replacement), () => true))]).toEqual([needed, mended]);
});

test.each([
  ['li >> internal:has="b" >> a', 'ul >> i', 'ul >> internal:has="i" >> a'],
  ['li:has(b) a', 'ul >> i', 'ul:has(i) a'],
])('%s filters another element only if its own is gone', (selector, replacement, mended) => {
  const [{ splice }] = dependenciesOf(parse(selector));
  expect(splice(parse(replacement), (unit) => print([unit]) === 'li')).toBeUndefined();
  expect(print(splice(parse(replacement), () => false))).toBe(mended);
});

test('a heal is carried to the locators that start like the stale one', () => {
  const carry = (way, ...selectors) => print(way(...selectors.map(parse)) ?? []);
  expect(carry(withHealedStart, '.todo >> nth=2', '.todo >> nth=0', '.task >> nth=0')).toBe('.task >> nth=2');
  expect(carry(withHealedStart, '.todo a', '.todo', '.task')).toBe('');
  expect(carry(withHealedTokens, '.row:has-text("Bo")', '.row .drop', '.line .remove')).toBe('.line:has-text("Bo")');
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
