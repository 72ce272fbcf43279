import { afterEach, expect, test, vi } from 'vitest';
import { findSuite } from '../../src/cli/find-suite.js';
import { Handlings } from '../../src/engine/handlings.js';
import { together } from '../../src/events/test-report.js';
import { sortArguments } from '../../src/repair/runner/sort-arguments.js';
import { heal, startTest } from '../../src/selenium.js';
import { expectedHandling } from '../../src/webdriver/steps/purpose.js';
import { ScratchProject } from '../patch/scratch-project.js';

afterEach(() => vi.restoreAllMocks());

test("a test's last attempt counts, and within that a failure", () => {
  const outcomeOf = (...reports) =>
    reports.map(([retry, outcome]) => ({ retry, outcome, batches: [] })).reduce(together).outcome;
  expect(outcomeOf([0, 'failed'], [1, 'passed'])).toBe('passed');
  expect(outcomeOf([1, 'passed'], [0, 'skipped'])).toBe('passed');
  expect(outcomeOf([0, 'failed'], [0, 'passed'])).toBe('failed');
});

test('a record is written again when the test has come to do something else with its element', () => {
  const key = { project: 'selenium', test: 't', page: '/', selector: 'by.id=#a', use: 0 };
  const stored = { ...key, shape: '', print: 'p', body: '{"a":1,"handling":"click"}', order: 7 };
  const handlings = new Handlings({ fingerprintOf: () => 'p', recordsOf: () => [{ ...stored, use: 1 }, stored] });
  const after = (handling, fresh = []) => {
    handlings.note(key, () => handling);
    return handlings.addTo(fresh).map(({ body, use }) => [body, use]);
  };
  expect([handlings.recorded(key), after('click')]).toEqual(['click', []]);
  expect(after('absence')).toEqual([['{"a":1,"handling":"absence"}', 0]]);
  expect(after('click', [{ ...stored, body: '{"b":2}' }])).toEqual([['{"b":2,"handling":"click"}', 0]]);
});

test.for([
  [undefined, undefined, 'presence'],
  ['absence', undefined, 'absence'],
  ['absence', 'presence', 'presence'],
  ['click', 'absence', 'click'],
  [undefined, 'text', 'text'],
])('a search that is announced as %s and recorded as %s is for %s', ([announced, recorded, handling]) => {
  expect(expectedHandling(announced, recorded)).toBe(handling);
});

test('a command takes the nearest suite, and Playwright where both are as near', () => {
  const manifest = '{ "devDependencies": { "selenium-webdriver": "4" } }';
  const { root } = new ScratchProject({
    '.git/HEAD': '',
    'playwright.config.ts': '',
    'package.json': manifest,
    '.mocharc.yml': '',
    'old/package.json': manifest,
    'old/test/a.js': '',
  });
  const from = (folder, config) => {
    vi.spyOn(process, 'cwd').mockReturnValue(`${root}${folder}`);
    return findSuite(config)?.root;
  };
  expect([from(''), from('/old/test'), from('', `${root}/.mocharc.yml`)]).toEqual([undefined, `${root}/old`, root]);
});

test("repair gives Mocha's files to every run, and its title filters only to the search", () => {
  const { titles, always } = sortArguments(['-t', '9000', 'e2e', '-g', 'cart', '--invert', '--fgrep=a'], 'Mocha');
  expect([titles, always]).toEqual([
    ['-g', 'cart', '--invert', '--fgrep=a'],
    ['-t', '9000', 'e2e'],
  ]);
  expect(() => sortArguments(['--watch'], 'Mocha')).toThrow('repair cannot run Mocha with --watch. Leave it out.');
});

test('bad input names its cause', async () => {
  const driver = { execute() {}, wait() {} };
  expect(() => heal(Promise.resolve(driver))).toThrow('heal() takes a driver of selenium-webdriver');
  expect(() => heal(driver, { mode: 'loud' })).toThrow("the option heal.mode is 'loud', but it must be");
  expect(() => heal(driver, { reportDir: 'out' })).toThrow('Set HEAL_REPORT_DIR in .env.');
  expect(() => startTest()).toThrow("startTest() takes the test's title, but was given undefined.");
  const first = startTest('first');
  expect(() => startTest('second')).toThrow('"second" starts before the last test has ended.');
  await expect(first.end(true)).rejects.toThrow('end() takes { passed: true } or { passed: false }.');
});

test('the two entry points export what the manual names, and no more', async () => {
  expect(Object.keys(await import('../../src/selenium.js')).sort()).toEqual(['heal', 'startTest', 'withoutHealing']);
  expect(Object.keys(await import('../../src/mocha.js')).sort()).toEqual([
    'mochaGlobalSetup',
    'mochaGlobalTeardown',
    'mochaHooks',
  ]);
});
