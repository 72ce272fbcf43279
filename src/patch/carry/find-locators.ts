import type { Node } from '@babel/types';
import { isFactory } from '../../selector/playwright/calls.js';
import { isFunction, nameOf, propertyOf, unwrap } from '../../syntax/nodes.js';
import { follow, settle } from '../source/follow.js';
import { type At, findBinding } from '../source/source-file.js';
import type { Trail } from '../source/trail.js';
import { DEPTH } from '../source/trail.js';
import { moveTo, shallow, type Value } from '../source/value.js';
import { isMethodCall, type MethodCall } from '../trace/trace-chain.js';
import { traceText } from '../trace/trace-text.js';
import { readStep } from './read-step.js';
import { type Piece, readingsOf } from './readings-of.js';

/** One string that the source can hand to a locator. */
export interface LocatorString {
  /** `text` is what a locator looks for, which no rename changes. */
  kind: 'selector' | 'test-id' | 'text';
  pieces: Piece[];
  /** The same for the same locator, wherever it is written. */
  identity: string;
  /** A step that uses the locator. A string is also listed once without one, where it is handed over. */
  step?: At & { needsElement: boolean };
}

/** A call that takes part in a locator. */
interface Link {
  call: Value & At<MethodCall>;
  /** It is under `hasNot`. */
  isNegated: boolean;
}

/** The strings of the locators that a call makes or uses. */
export function findLocators(call: Value & At<MethodCall>): LocatorString[] {
  const { source, node } = call;
  if (isFactory(nameOf(node.callee))) return isOwn(call) ? [] : stringsOf({ call, isNegated: false }, []);
  const step = readStep(node);
  if (!step || isOwn(call)) return [];
  const chains = step.locators.map((locator) => linksOf({ ...call, node: locator }, false, []));
  if (step.selector && chains[0]?.length === 0) chains.push([{ call, isNegated: false }]);
  return chains.flatMap((chain) =>
    chain.flatMap((link) =>
      stringsOf(link, chain).map((string) => ({
        ...string,
        step: { source, node, needsElement: step.needsElement && !link.isNegated },
      })),
    ),
  );
}

/** A page object may have a `click` or a `filter` of its own. */
const isOwn = (call: Link['call']): boolean =>
  nameOf(call.node.callee.object) !== 'page' &&
  settle(shallow({ ...call, node: call.node.callee })).some(({ node }) => isFunction(node));

function linksOf(start: Value, isNegated: boolean, trail: Trail): Link[] {
  const node = unwrap(start.node);
  if (trail.length > DEPTH.members || nameOf(node) === 'page') return [];
  const value = { ...start, node };
  const inside = [...trail, value];
  const below = (inner: Node | undefined, negates = false): Link[] =>
    moveTo(value, inner).flatMap((next) => linksOf(next, isNegated || negates, inside));
  if (isMethodCall(node) && isFactory(nameOf(node.callee)) && !isOwn({ ...value, node })) {
    const inner = node.arguments.map(unwrap).flatMap((argument) => {
      if (argument.type !== 'ObjectExpression')
        return /^(and|or|locator|within)$/.test(nameOf(node.callee) ?? '') ? below(argument) : [];
      return [...below(propertyOf(argument, 'has')), ...below(propertyOf(argument, 'hasNot'), true)];
    });
    return [...below(node.callee.object), { call: { ...value, node }, isNegated }, ...inner];
  }
  const list = listOf(value);
  return list ? below(list) : (follow(value, inside) ?? []).flatMap((next) => linksOf(next, isNegated, inside));
}

/** The `rows` of `for (const row of await rows.all())`, given `row`. */
function listOf(item: At): Node | undefined {
  const loop = item.node.type === 'Identifier' ? findBinding(item, item.node.name)?.scope : undefined;
  const all =
    loop?.type === 'ForOfStatement' && loop.right.type === 'AwaitExpression' ? loop.right.argument : undefined;
  return isMethodCall(all) && nameOf(all.callee) === 'all' ? all.callee.object : undefined;
}

function stringsOf({ call }: Link, chain: Link[]): LocatorString[] {
  const method = nameOf(call.node.callee) ?? '';
  const [first, second] = call.node.arguments.map(unwrap);
  const takesSelector = /^(locator|frameLocator)$/.test(method) || !isFactory(method);
  const options = method === 'filter' ? first : second;
  const texts = isFactory(method) ? ['name', 'hasText', 'hasNotText'].map((name) => propertyOf(options, name)) : [];
  const around = chain.map((link) =>
    link.call === call
      ? isFactory(method) && second && call.source.codeOf(second)
      : [nameOf(link.call.node.callee), ...link.call.node.arguments.map((node) => link.call.source.codeOf(node))],
  );
  const read = (node: Node | undefined, kind: LocatorString['kind']): LocatorString[] =>
    moveTo(call, node)
      .flatMap((value) => readingsOf(traceText(value)))
      .map((pieces) => {
        const whole = pieces.map(({ shown }) => shown).join('');
        return { kind, pieces, identity: JSON.stringify([kind, whole, around.map((code) => code || '')]) };
      });
  return [
    ...(takesSelector ? read(first, 'selector') : []),
    ...(method.startsWith('getBy') ? read(first, method === 'getByTestId' ? 'test-id' : 'text') : []),
    ...texts.flatMap((node) => read(node, 'text')),
  ];
}
