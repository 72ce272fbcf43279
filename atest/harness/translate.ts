import { parse } from '@babel/parser';

class Untranslatable extends Error {}
export const refuse = () => {
  throw new Untranslatable();
};

/**
 * A case's steps as a Selenium or WebdriverIO suite would have them, or `undefined` if they use anything that is not
 * translated here. So no case is picked by hand.
 */
export function translate(steps, client) {
  try {
    const { body } = parse(steps, { allowAwaitOutsideFunction: true }).program;
    const names = {};
    return body.map((statement) => toStatement(statement, names, client)).join('\n  ');
  } catch (error) {
    if (error instanceof Untranslatable) return undefined;
    throw error;
  }
}

export const code = (text) => `'${text.replace(/['\\]/g, '\\$&')}'`;
const literal = (node) => (/^(String|Numeric|Boolean)Literal$/.test(node?.type) ? node.value : refuse());
const optionsOf = (node, allowed) =>
  Object.fromEntries(
    (node?.properties ?? []).map(({ key, value }) => [
      allowed.includes(key.name) ? key.name : refuse(),
      literal(value),
    ]),
  );

function toStatement(statement, names, client) {
  if (statement.type === 'VariableDeclaration') {
    const [{ id, init }] = statement.declarations;
    names[id.name] = searchesOf(init, names);
    return '';
  }
  const call = statement.expression?.argument;
  if (call?.callee?.type !== 'MemberExpression') refuse();
  const [method, receiver, [first, second]] = [call.callee.property.name, call.callee.object, call.arguments];
  if (receiver.name === 'page' && method === 'reload') return client.reload;
  if (receiver.callee?.name === 'expect')
    return second ? refuse() : client.check(method, searchesOf(receiver.arguments[0], names), first && literal(first));
  const searches = searchesOf(receiver, names);
  if (method === 'fill' && !second) return client.fill(searches, code(literal(first)));
  if (first) refuse();
  if (method === 'click' || method === 'check') return client.click(searches);
  if (method === 'hover') return client.hover(searches);
  return method === 'waitFor' ? client.check('toBeVisible', searches) : refuse();
}

/** One search for each call of a locator: a method of Selenium's `By`, and its string. */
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
  const byXpath = (path, more) => [...outer, { by: 'xpath', value: `${dot}//${path}`, ...more }];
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
      if (value === 'link' && name) return [...outer, { by: exact ? 'linkText' : 'partialLinkText', value: name }];
      if (value !== 'button' || !name) refuse();
      return byXpath(`button[${says('normalize-space()', name)}]`, { selector: `button${exact ? '' : '*'}=${name}` });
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
  return { by: method, value, selector };
}

function withText(search, { hasText }, isInside) {
  if (hasText === undefined) return search;
  const [, tag, className] = /^(\w*)(?:\.([\w-]+))?$/.exec(search.selector ?? '?') ?? refuse();
  const path = `//${tag || '*'}${className ? `[@class="${className}"]` : ''}[contains(., "${hasText}")]`;
  return { by: 'xpath', value: isInside ? `.${path}` : path };
}
