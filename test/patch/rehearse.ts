import { SourceMap } from 'node:module';
import { Script } from 'node:vm';
import { buildSync } from 'esbuild';
import { ENTER_FRAME, queryCall } from '../../src/selector/locator.js';
import { printSelector } from '../../src/selector/playwright/print.js';

const BUNDLE = 'rehearsed-bundle.js';
const ACTIONS = ['click', 'fill', 'selectOption', 'waitFor', 'waitForSelector', 'count', 'textContent'];
const MATCHERS = ['toBeVisible', 'toBeHidden', 'toHaveText', 'toHaveCount'];

/**
 * Runs a spec file against a page that only builds selectors, and gives every step with the chain and the stack frames
 * that a worker would report. The frames are V8's own, mapped to the source.
 */
export async function rehearse(root, spec) {
  const { outputFiles } = buildSync({
    absWorkingDir: root,
    entryPoints: [spec],
    outfile: BUNDLE,
    bundle: true,
    write: false,
    format: 'cjs',
    sourcemap: 'external',
    external: ['playwright-heal'],
    logLevel: 'silent',
  });
  const [map, code] = outputFiles.map(({ text }) => text);
  const mapping = new SourceMap(JSON.parse(map));
  const frames = () =>
    [...new Error().stack.matchAll(/rehearsed-bundle\.js:(\d+):(\d+)/g)].flatMap(([, line, column]) => {
      const { originalSource, originalLine, originalColumn } = mapping.findEntry(line - 1, column - 1);
      const file = originalSource && decodeURI(originalSource);
      return file ? [{ file, line: originalLine + 1, column: originalColumn + 1 }] : [];
    });
  const steps = [];
  const tests = [];
  const hooks = [];
  let current;
  const step = (action, { selector, chain }) => {
    steps.push({ test: current, action, selector, chain, stack: frames(), page: page.address });
    return Promise.resolve();
  };
  const page = pageOf(step, frames);
  const testWith = (fixtures) =>
    Object.assign((title, body) => tests.push({ title, body, fixtures, at: frames()[0] }), {
      extend: (more) => testWith([...fixtures, ...Object.entries(more)]),
      fixtures,
      beforeEach: (hook) => hooks.push(hook),
    });
  const expect = (subject) => Object.fromEntries(MATCHERS.map((name) => [name, () => step(`to.${name}`, subject)]));
  new Script(`(require, module) => {${code}\n}`, { filename: BUNDLE }).runInThisContext()(
    () => ({ test: testWith([]), expect, mergeTests: (...all) => testWith(all.flatMap((test) => test.fixtures)) }),
    {},
  );
  for (const { title, body, fixtures, at } of tests) {
    current = { id: title, title, file: at.file, line: at.line, project: '' };
    page.address = '/';
    const given = { page };
    for (const [name, make] of fixtures) await make(given, (value) => (given[name] = value));
    for (const run of [...hooks, body]) await run(given);
  }
  return steps;
}

export const formatQuery = (query) => printSelector([queryCall(query)]);

const textOf = (text, exact) =>
  text instanceof RegExp
    ? { value: String(text).replace(/["'`]/g, '\\$&'), match: 'pattern' }
    : { value: text, match: exact ? 'exact' : 'loose' };

const filtersOf = ({ hasText, has } = {}) => [
  hasText && formatQuery({ by: 'has-text', text: textOf(hasText) }),
  has && `internal:has=${JSON.stringify(has.selector)}`,
];

const byText = (by) => (text, options) => [formatQuery({ by, text: textOf(text, options?.exact) })];

const FACTORIES = {
  locator: (selector, options) => [selector, ...filtersOf(options)],
  frameLocator: (selector) => [selector],
  contentFrame: () => [],
  filter: filtersOf,
  first: () => ['nth=0'],
  nth: (index) => [`nth=${index}`],
  or: (other) => [`internal:or=${JSON.stringify(other.selector)}`],
  getByText: byText('text'),
  getByLabel: byText('label'),
  getByTestId: (id) => [formatQuery({ by: 'testid', attributes: ['data-testid'], text: textOf(id, true) })],
  getByRole: (role, { name, exact } = {}) => [
    formatQuery({ by: 'role', role, name: name && textOf(name, exact), states: [] }),
  ],
};

function pageOf(step, frames) {
  function locatorOf(selector, chain, isFrame) {
    const self = { selector, chain };
    for (const [method, partsOf] of Object.entries(FACTORIES)) {
      self[method] = (...args) => {
        const next = [selector, isFrame && printSelector([ENTER_FRAME]), ...partsOf(...args)]
          .filter(Boolean)
          .join(' >> ');
        const inner = args.flatMap((arg) => [arg, arg?.has]).flatMap((arg) => (arg?.chain ? [arg.chain] : []));
        const link = { method, selector: next, stack: frames(), ...(inner.length > 0 && { inner }) };
        return locatorOf(next, [...chain, link], /frame/i.test(method));
      };
    }
    self.within = (outer) => {
      const next = `${outer.selector} >> internal:chain=${JSON.stringify(selector)}`;
      return locatorOf(next, [...outer.chain, { method: 'within', selector: next, stack: frames(), inner: [chain] }]);
    };
    for (const action of ACTIONS) self[action] = () => step(action, self);
    // Playwright makes these itself, so no call in the source stands behind them.
    self.all = async () => [0, 1].map((index) => locatorOf(`${selector} >> nth=${index}`, []));
    self.unwatched = () => locatorOf(selector, []);
    return self;
  }
  const page = locatorOf('', []);
  for (const method of ACTIONS) {
    page[method] = (selector) => step(method, { selector, chain: [{ method, selector, stack: frames() }] });
  }
  page.goto = async (address) => {
    page.address = address;
  };
  return page;
}
