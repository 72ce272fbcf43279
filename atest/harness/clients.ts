// How each WebDriver client writes the steps that `translate` takes apart.
import { code, refuse } from './translate.js';

const WAIT_MS = 1000;

const byOf = ({ by, value }) => `By.${by}(${code(value)})`;
const elementOf = (searches) =>
  searches.reduce(
    (root, search) =>
      search.index
        ? `(await ${root}.findElements(${byOf(search)})).at(${search.index})`
        : `${root}.findElement(${byOf(search)})`,
    'driver',
  );

/** An action relies on the implicit wait, and an assertion on an explicit one. */
export const SELENIUM = {
  reload: 'await driver.navigate().refresh();',
  click: (searches) => `await ${elementOf(searches)}.click();`,
  hover: (searches) => `await driver.actions().move({ origin: await ${elementOf(searches)} }).perform();`,
  fill: (searches, text) =>
    `{ const field = await ${elementOf(searches)}; await field.clear(); await field.sendKeys(${text}); }`,
  check(matcher, searches, expected) {
    const [first, another] = searches;
    const located =
      another || first.index ? elementOf(searches) : `driver.wait(until.elementLocated(${byOf(first)}), ${WAIT_MS})`;
    const holds = (condition, ...more) =>
      `await driver.wait(until.${condition}(${[`await ${located}`, ...more].join(', ')}), ${WAIT_MS});`;
    const list = `${elementOf(searches.slice(0, -1))}.findElements(${byOf(searches.at(-1))})`;
    if (matcher === 'toHaveText') return holds('elementTextIs', code(expected));
    if (matcher === 'toContainText') return holds('elementTextContains', code(expected));
    if (matcher === 'toHaveCount') return `assert.equal((await ${list}).length, ${expected});`;
    if (expected !== undefined) refuse();
    if (matcher === 'toBeVisible') return holds('elementIsVisible');
    return matcher === 'toBeHidden'
      ? `for (const each of await ${list}) assert(!(await each.isDisplayed()));`
      : refuse();
  },
};

const stringOf = ({ by, value, selector }) =>
  code(selector ?? ({ linkText: '=', partialLinkText: '*=' }[by] ?? '') + value);

function chainOf(searches, isList = false) {
  const link = (search, place) => {
    if (isList && place === searches.length - 1) return `$$(${stringOf(search)})`;
    if (search.index < 0) refuse();
    return search.index ? `$$(${stringOf(search)})[${search.index}]` : `$(${stringOf(search)})`;
  };
  return searches.map(link).join('.');
}

export const WDIO = {
  reload: 'await browser.refresh();',
  click: (searches) => `await ${chainOf(searches)}.click();`,
  hover: (searches) => `await ${chainOf(searches)}.moveTo();`,
  fill: (searches, text) => `await ${chainOf(searches)}.setValue(${text});`,
  check(matcher, searches, expected) {
    const calls = {
      toHaveText: () => `toHaveText(${code(expected)})`,
      toContainText: () => `toHaveText(expect.stringContaining(${code(expected)}))`,
      toHaveValue: () => `toHaveValue(${code(expected)})`,
      toHaveCount: () => `toBeElementsArrayOfSize(${expected})`,
      ...(expected === undefined && { toBeVisible: () => 'toBeDisplayed()', toBeHidden: () => 'not.toBeDisplayed()' }),
    };
    return `await expect(${chainOf(searches, matcher === 'toHaveCount')}).${(calls[matcher] ?? refuse)()};`;
  },
};
