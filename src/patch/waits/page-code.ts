import { descendants, dottedName, isFunction, isMember } from '../../syntax/nodes.js';
import { pageInScope } from '../source/page-in-scope.js';
import { type At, findBinding } from '../source/source-file.js';

const PAGE = /(page|popup)\d*$/i;

/** Code for the page that a call works on: the one that it names, or else the one that is at hand there. */
export function pageCodeAt(call: At): string | undefined {
  const { source, node } = call;
  const isPageMethod = /^(goto|reload|go(Back|Forward)|locator|frameLocator|getBy\w+|keyboard|mouse|waitFor\w+)$/;
  const named = descendants(node, isFunction).flatMap((part) =>
    isMember(part) && isPageMethod.test(source.codeOf(part.property)) ? (dottedName(part.object) ?? []) : [],
  );
  // A page object may have a `goto` of its own, and is mostly called something like `cartPage`.
  const own = named.find((name) => PAGE.test(name) && !isPageObject(call, name));
  return own ?? pageInScope(call);
}

function isPageObject(call: At, name: string): boolean {
  const { declaration } = findBinding(call, name) ?? {};
  return declaration?.type === 'VariableDeclarator' && declaration.init?.type === 'NewExpression';
}
