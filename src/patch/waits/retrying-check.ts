import type { CallExpression, Node } from '@babel/types';
import { descendants, endOf, isCall, isMember, nameOf, startOf, unwrap } from '../../syntax/nodes.js';
import { readMatcherCall } from '../../syntax/read-matcher-call.js';
import { beside, statementOf } from '../beside.js';
import type { Edit } from '../fix-plan.js';
import type { At, SourceFile } from '../source/source-file.js';

const EQUALS = /^to(Be|Equal|StrictEqual)$/;
const STATES = /^is(Visible|Hidden|Checked|Enabled|Disabled|Editable)$/;

/** By a locator's read: the assertions that take the place of a comparison, and of `toContain`. */
const ASSERTIONS: Record<string, { equals: string; contains?: string }> = {
  count: { equals: 'toHaveCount' },
  textContent: { equals: 'toHaveText', contains: 'toContainText' },
  allTextContents: { equals: 'toHaveText' },
  inputValue: { equals: 'toHaveValue' },
  innerText: { equals: 'toHaveText', contains: 'toContainText' },
  allInnerTexts: { equals: 'toHaveText' },
};

/** A statement such as `expect(subject).not.toBe(1)`. */
interface Check {
  statement: Node;
  /** The call of `expect`, and that of the matcher. */
  start: CallExpression;
  matcher: CallExpression;
  name: string;
  isNot: boolean;
  subject: Node;
}

/**
 * Turns a check of a single read, made in the same statement or through a variable in the next, into one that retries.
 * `isOwnCall` is false for the call of a helper that makes the read.
 */
export function toRetryingCheck(read: At, isOwnCall: boolean): Edit[] | undefined {
  const { source, node } = read;
  const statement = statementOf(read);
  const awaited = source.parentOf(node);
  if (!statement || awaited?.type !== 'AwaitExpression') return undefined;
  const stored = storedBy(statement, source);
  const check = checkIn(stored?.next ?? statement);
  const value = stored?.init ?? check?.subject;
  if (!check || !value || (stored && source.codeOf(unwrap(check.subject)) !== stored.name)) return undefined;
  const awaits = [statement, check.statement].flatMap((part) => descendants(part));
  const isOnlyWait = awaits.every((next) => next.type !== 'AwaitExpression' || next === awaited);
  if (!isOnlyWait || !descendants(value).includes(awaited)) return undefined;
  const isBare = unwrap(value) === awaited;
  const code =
    (isBare && isOwnCall && asAssertion(read, check)) ||
    asPoll(isBare ? `() => ${source.codeOf(node)}` : `async () => ${source.codeOf(value)}`, check, source);
  const removed = stored && beside(read, 'instead');
  if (!code || (stored && !removed)) return undefined;
  return [...(removed ? [removed] : []), source.edit(startOf(check.matcher), endOf(check.matcher), `await ${code}`)];
}

/** A constant that only the next statement uses, and only once. */
function storedBy(statement: Node, source: SourceFile): { name: string; init: Node; next: Node } | undefined {
  const block = source.parentOf(statement);
  if (statement.type !== 'VariableDeclaration' || block?.type !== 'BlockStatement') return undefined;
  const [{ id, init } = { id: undefined, init: undefined }, another] = statement.declarations;
  const next = block.body[block.body.indexOf(statement) + 1];
  if (id?.type !== 'Identifier' || !init || another || !next) return undefined;
  const isUse = (node: Node): boolean => {
    const parent = source.parentOf(node);
    const isProperty = isMember(parent) && parent.property === node && !parent.computed;
    return node.type === 'Identifier' && node.name === id.name && node !== id && !isProperty;
  };
  return descendants(block).filter(isUse).length === 1 ? { name: id.name, init, next } : undefined;
}

function checkIn(statement: Node): Check | undefined {
  const matcher = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
  const { name, isNot = false, subject, retries } = (matcher && readMatcherCall(matcher)) ?? {};
  if (matcher?.type !== 'CallExpression' || !name || !subject || retries) return undefined;
  const start = descendants(matcher.callee).find(
    (node): node is CallExpression => node.type === 'CallExpression' && node.arguments[0] === subject,
  );
  return start && { statement, start, matcher, name, isNot, subject };
}

function asAssertion({ source, node }: At, check: Check): string | undefined {
  const locator = isCall(node) && node.arguments.length === 0 && isMember(node.callee) ? node.callee.object : undefined;
  const read = (isCall(node) && nameOf(node.callee)) || '';
  const assertion = locator && assertionFor(read, check, source);
  if (!locator || !assertion) return undefined;
  const { start, subject } = check;
  const opening = source.text.slice(startOf(start), startOf(subject));
  const closing = source.text.slice(endOf(subject), endOf(start));
  return `${opening}${source.codeOf(locator)}${closing}.${assertion}`;
}

/** Such as `not.toHaveCount(3)`. */
function assertionFor(read: string, { matcher, name, isNot }: Check, source: SourceFile): string | undefined {
  const [expected] = matcher.arguments;
  const not = (isNegated: boolean): string => (isNegated ? 'not.' : '');
  const [, state] = STATES.exec(read) ?? [];
  if (state) {
    const literal = EQUALS.test(name) && expected?.type === 'BooleanLiteral' ? expected.value : undefined;
    const wanted = { toBeTruthy: true, toBeFalsy: false }[name] ?? literal;
    return wanted === undefined ? undefined : `${not(wanted === isNot)}toBe${state}()`;
  }
  // Only a literal is sure to be of a type that the assertion takes, such as a text and not `null`.
  const isTaken = /^(Numeric|String|Template)Literal$|^ArrayExpression$/.test(expected?.type ?? '') || read === 'count';
  const { equals, contains } = ASSERTIONS[read] ?? {};
  const assertion = EQUALS.test(name) ? equals : name === 'toContain' ? contains : undefined;
  const options = /innerText/i.test(read) ? ', { useInnerText: true }' : '';
  return expected && isTaken && assertion
    ? `${not(isNot)}${assertion}(${source.codeOf(expected)}${options})`
    : undefined;
}

function asPoll(getter: string, { start, matcher, subject, name }: Check, source: SourceFile): string | undefined {
  // `poll` does not take these matchers.
  if (start.callee.type !== 'Identifier' || /Snapshot|Throw/.test(name)) return undefined;
  return `${start.callee.name}.poll(${getter}${source.text.slice(endOf(subject), endOf(matcher))}`;
}
