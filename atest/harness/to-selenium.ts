import { parse } from '@babel/parser';

class Untranslatable extends Error {}
const refuse = () => {
  throw new Untranslatable();
};

/**
 * A case's steps as a Selenium suite would have them, or `undefined` if they use anything that is not translated here.
 * So no case is picked by hand. An action relies on the implicit wait, and an assertion on an explicit one.
 */
export function toSelenium(steps) {
  try {
    const { body } = parse(steps, { allowAwaitOutsideFunction: true }).program;
    const names = {};
    return body.map((statement) => toStatement(statement, names)).join('\n  ');
  } catch (error) {
    if (error instanceof Untranslatable) return undefined;
    throw error;
  }
}

const WAIT_MS = 1000;
const code = (text) => `'${text.replace(/['\\]/g, '\\$&')}'`;
const literal = (node) => (/^(String|Numeric|Boolean)Literal$/.test(node?.type) ? node.value : refuse());
const optionsOf = (node, allowed) =>
  Object.fromEntries(
    (node?.properties ?? []).map(({ key, value }) => [
      allowed.includes(key.name) ? key.name : refuse(),
      literal(value),
    ]),
  );

function toStatement(statement, names) {
  if (statement.type === 'VariableDeclaration') {
    const [{ id, init }] = statement.declarations;
    names[id.name] = searchesOf(init, names);
    return '';
  }
  const call = statement.expression?.argument;
  if (call?.callee?.type !== 'MemberExpression') refuse();
  const [method, receiver, [first, second]] = [call.callee.property.name, call.callee.object, call.arguments];
  if (receiver.name === 'page' && method === 'reload') return 'await driver.navigate().refresh();';
  if (receiver.callee?.name === 'expect')
    return second ? refuse() : toAssertion(method, searchesOf(receiver.arguments[0], names), first);
  const searches = searchesOf(receiver, names);
  const element = elementOf(searches);
  if (method === 'fill' && !second)
    return `{ const field = await ${element}; await field.clear(); await field.sendKeys(${code(literal(first))}); }`;
  if (first) refuse();
  if (method === 'click' || method === 'check') return `await ${element}.click();`;
  if (method === 'hover') return `await driver.actions().move({ origin: await ${element} }).perform();`;
  return method === 'waitFor' ? toAssertion('toBeVisible', searches) : refuse();
}

function toAssertion(matcher, searches, expected) {
  const [{ by, index }, another] = searches;
  const located = another || index ? elementOf(searches) : `driver.wait(until.elementLocated(${by}), ${WAIT_MS})`;
  const holds = (condition, ...more) =>
    `await driver.wait(until.${condition}(${[`await ${located}`, ...more].join(', ')}), ${WAIT_MS});`;
  const list = `${elementOf(searches.slice(0, -1))}.findElements(${searches.at(-1).by})`;
  if (matcher === 'toHaveText') return holds('elementTextIs', code(literal(expected)));
  if (matcher === 'toContainText') return holds('elementTextContains', code(literal(expected)));
  if (matcher === 'toHaveCount') return `assert.equal((await ${list}).length, ${literal(expected)});`;
  if (expected) refuse();
  if (matcher === 'toBeVisible') return holds('elementIsVisible');
  return matcher === 'toBeHidden' ? `for (const each of await ${list}) assert(!(await each.isDisplayed()));` : refuse();
}

const elementOf = (searches) =>
  searches.reduce(
    (root, { by, index }) =>
      index ? `(await ${root}.findElements(${by})).at(${index})` : `${root}.findElement(${by})`,
    'driver',
  );

/** One `By` for each call of a locator. */
function searchesOf(node, names) {
  if (node?.type === 'Identifier') return node.name === 'page' ? [] : (names[node.name] ?? refuse());
  if (node?.callee?.type !== 'MemberExpression') refuse();
  const outer = searchesOf(node.callee.object, names);
  const [method, [first, second]] = [node.callee.property.name, node.arguments];
  if (/^(first|last|nth)$/.test(method))
    return outer.with(-1, { ...outer.at(-1), index: { first: 0, last: -1 }[method] ?? literal(first) });
  if (method === 'filter')
    return outer.with(-1, withText(outer.at(-1), optionsOf(first, ['hasText']), outer.length > 1));
  const dot = outer.length > 0 ? '.' : '';
  const byXpath = (path) => [...outer, { by: `By.xpath(${code(`${dot}//${path}`)})` }];
  const value = literal(first);
  const { exact, name, hasText } = optionsOf(second, ['exact', 'name', 'hasText']);
  const says = (subject, text) => (exact ? `${subject}="${text}"` : `contains(${subject}, "${text}")`);
  switch (method) {
    case 'locator':
      return [...outer, withText(bySelector(value), { hasText }, dot)];
    case 'getByTestId':
      return [...outer, bySelector(`[data-testid="${value}"]`)];
    case 'getByAltText':
      return [...outer, bySelector(`[alt="${value}"]`)];
    case 'getByPlaceholder':
      return [...outer, bySelector(`[placeholder="${value}"]`)];
    case 'getByText':
      return byXpath(`*[normalize-space(text())="${value}"]`);
    case 'getByLabel':
      return byXpath(`label[${says('normalize-space()', value)}]//input`);
    case 'getByRole':
      if (value === 'link' && name)
        return [...outer, { by: `By.${exact ? 'linkText' : 'partialLinkText'}(${code(name)})` }];
      return value === 'button' && name ? byXpath(`button[${says('normalize-space()', name)}]`) : refuse();
    default:
      return refuse();
  }
}

function bySelector(selector) {
  if (/:(has-text|text|visible)|>>|^\w+=/.test(selector)) refuse();
  const [, id] = /^#([\w-]+)$/.exec(selector) ?? [];
  const [, name] = /^\[name=(\w+)\]$/.exec(selector) ?? [];
  const [, className] = /^\.([\w-]+)$/.exec(selector) ?? [];
  const [method, value] = Object.entries({ id, name, className }).find(([, found]) => found) ?? [
    selector.startsWith('//') ? 'xpath' : 'css',
    selector,
  ];
  return { by: `By.${method}(${code(value)})`, selector };
}

function withText(search, { hasText }, isInside) {
  if (hasText === undefined) return search;
  const [, tag, className] = /^(\w*)(?:\.([\w-]+))?$/.exec(search.selector ?? '?') ?? refuse();
  const path = `//${tag || '*'}${className ? `[@class="${className}"]` : ''}[contains(., "${hasText}")]`;
  return { by: `By.xpath(${code(isInside ? `.${path}` : path)})` };
}
