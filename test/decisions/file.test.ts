import { expect, vi } from 'vitest';
import { Decisions } from '../../src/decisions/decisions.js';
import { readDecisions } from '../../src/decisions/decisions-file.js';
import { isAccepted, isForgotten } from '../../src/engine/decided.js';
import { test } from '../reporter/workspace.js';

const FILE = 'heal-decisions.jsonl';
const LINE = '{"decision":"reject","id":"one","what":"Zurück"}';
const open = (space) => new Decisions(space.root, space.memory);

test.for([
  ['with no version', LINE],
  ['with blank lines', `\n{"version":1}\n\n  ${LINE}  \n\n`],
  ['with trailing commas', `{"version":1},\n${LINE.replace('}', ',}')},\n`],
  ['in UTF-16', Buffer.from(`\ufeff{"version":1}\r\n${LINE}\r\n`, 'utf16le')],
  ['with a BOM', `\ufeff${LINE}\r\n`],
])('the file is read %s', ([, content], { space }) => {
  space.write({ [FILE]: content });
  expect(readDecisions(space.root)).toEqual([JSON.parse(LINE)]);
});

test.for([
  [FILE, `${LINE}\n<<<<<<< HEAD\n`, 'at line 2, column 1: it has a merge conflict. Keep the lines of both sides'],
  [FILE, `\n${LINE.slice(0, -1)}`, 'at line 2, column 48: close brace expected'],
  [FILE, `// Ours\n${LINE}`, 'at line 1, column 1: comments are not allowed'],
  [FILE, '{"decision":"forgot"}', 'line 1, must be an object whose "decision" is "accept", "forget" or "reject"'],
  [FILE, '{"decision":"forget","id":"a","selector":"#a"}', 'line 1, must have a text as its "replacement"'],
  [FILE, '{"version":2}', 'says version 2, and this playwright-heal reads up to 1'],
  ['.heal/rejected.json', '{\n "version": 1\n "rejected": []}', 'at line 3, column 2: comma expected'],
  ['.heal/rejected.json', '{"version":1,"rejected":[{"what":""}]}', 'rejected.0.id is missing or wrong'],
])('%s is refused with its cause, and kept: %j', ([file, content, cause], { space }) => {
  const decisions = open(space);
  space.write({ [file]: content });
  expect(() => decisions.reject('two', 'an edit')).toThrow(cause);
  expect(space.read(file)).toBe(content);
});

test("a change keeps what was written meanwhile, with people's own fields", ({ space }) => {
  const decisions = open(space);
  const noted = LINE.replace('}', ',"why":"it is the other button"}');
  space.write({ [FILE]: `${noted}\n${noted}\n` });
  decisions.reject('a', 'b');
  expect(space.read(FILE)).toBe(`{"version":1}\n{"decision":"reject","id":"a","what":"b"}\n${noted}\n`);
});

test('the union of two branches that each began the file has the decisions of both', ({ space }) => {
  space.write({ '.gitattributes': `${FILE} merge=union\n` });
  const start = space.commit('Merge decisions by their lines');
  const decide = (ids) => {
    space.git('checkout', '--quiet', start);
    for (const id of ids) open(space).reject(id, 'an edit');
    return space.commit('Decide');
  };
  const theirs = decide(['d', 'b', 'c']);
  decide(['c', 'a']);
  space.git('merge', '--quiet', '--no-edit', theirs);
  expect(new Set(open(space).rejectedIds)).toEqual(new Set('abcd'));
});

test('only a hidden value matches other text', () => {
  const decisions = [{ decision: 'forget', selector: 'text="‹…›" >> .a', replacement: '[id="‹…›"]' }];
  const ask = (selector, replacement) =>
    isForgotten(decisions, selector, [{ selector: 'b' }, { selector: replacement }]);
  expect(ask('text="‹1›" >> .a', '[id="Ada"]')).toBe(true);
  expect([ask('text="‹1›" >> xa', '[id="Ada"]'), ask('text="‹1›" >> .a', '[id="Ada"] b')]).toEqual([false, false]);
});

test('accepted changes follow on from each other, in their own direction and for their own locator', () => {
  const decisions = ['bc', 'ab', 'cb'].map(([before, now]) => ({ decision: 'accept', selector: '#x', before, now }));
  const ask = ([before, now], selector = '#x') => isAccepted(decisions, { selector, before, now });
  expect([ask('ab'), ask('ac'), ask('ba'), ask('ad'), ask('ab', '#y')]).toEqual([true, true, false, false, false]);
});

test('no marker is written, not even one that is cut off', ({ space }) => {
  open(space).reject('a', 'cell "Hello ‹1:upper›" in the row "Code ‹#abcdef…"');
  expect(readDecisions(space.root)[0].what).toBe('cell "Hello ‹…›" in the row "Code ‹…›"');
});

test('a secret in a selector is not written, and the heal is forgotten all the same', ({ space }) => {
  const token = 'plum-orchard-gate';
  vi.stubEnv('SHOP_API_TOKEN', token);
  const [selector, replacement] = [`[data-key="${token}"]`, 'internal:text="ada@example.com"i'];
  open(space).add([{ decision: 'forget', id: 'a', selector, replacement }]);
  const decisions = readDecisions(space.root);
  expect(decisions).toMatchObject([{ selector: '[data-key="‹…›"]', replacement: 'internal:text="‹…›"i' }]);
  expect(isForgotten(decisions, selector, [{ selector: replacement }])).toBe(true);
});

test.for([
  'input[type="password"]',
  '#password',
  'internal:role=textbox[name="Password"i] >> nth=0',
  'internal:testid=[data-testid="api-token"s]',
  'internal:label="Password:"i',
])('the selector %s is written as it is', (selector, { space }) => {
  open(space).add([{ decision: 'forget', id: 'a', selector, replacement: '#a' }]);
  expect(readDecisions(space.root)[0].selector).toBe(selector);
});
