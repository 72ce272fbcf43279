import type { Node } from '@babel/types';
import { descendants, endOf, isClass, isFunction, nameOf, returnedBy, startOf, unwrap } from '../../syntax/nodes.js';
import { Memo } from '../source/memo.js';
import { type At, findBinding, holderOf } from '../source/source-file.js';
import { type Segment, stringsOf } from '../trace/trace-chain.js';
import { needsOf, type Text } from '../trace/trace-text.js';
import { claim, type Option } from './option.js';

const OPENS_PAGES = /\b(newPage|pages|frames?)\(|(waitForEvent|on|once)\(\s*['"`](page|popup)/;
const openers = new Memo<boolean>();

/** Code that gives, at `place`, the page that a chain starts from. */
export function pageAt(segments: Segment[], place: At | undefined): string | undefined {
  const root = segments[0]?.receiver;
  if (!root || !place) return undefined;
  const node = unwrap(root.node);
  const code = root.source.codeOf(node);
  if (node === unwrap(place.node))
    return descendants(node).some(({ type }) => type === 'CallExpression') ? undefined : code;
  const declarationOf = (at: At, name: string): Node | undefined => findBinding(at, name)?.declaration;
  const own = node.type === 'Identifier' ? declarationOf(root, code) : undefined;
  if (own && own === declarationOf(place, code)) return code;
  const owner = classAround(root);
  if (owner && owner === classAround(place)) {
    if (/^this\.#?\w+$/.test(code)) return code;
    if (own?.type === 'TSParameterProperty' || root.source.codeOf(owner).includes(`this.${code} = ${code}`))
      return `this.${code}`;
  }
  const isFixture = declarationOf(place, 'page')?.type === 'ObjectPattern' && place.source.testAround(place.node);
  return isFixture && startsAtOnlyPage(segments, place) ? 'page' : undefined;
}

/** A test's `page` fixture is the only page there is, unless the code opens another. */
export function startsAtOnlyPage(segments: Segment[], place: At): boolean {
  const root = segments[0]?.receiver;
  if (!root || nameOf(unwrap(root.node)) !== 'page') return false;
  const files = segments.flatMap(({ links }) => links.flatMap((link) => link.reach()));
  return [place.source, ...files].every(
    (source) => !openers.of(source, OPENS_PAGES, () => OPENS_PAGES.test(source.text)),
  );
}

/** Whether the receiver of segment `index` is the same locator at every use, so that it can be written another way. */
export function isConstantReceiver(segments: Segment[], index: number): boolean {
  const place = segments[index]?.receiver;
  const needs = stringsOfReceiver(segments, index)?.flatMap(needsOf);
  return Boolean(place && needs?.every((need) => isSettledAt(need, place)));
}

/** The strings from which the receiver of segment `index` is made, if it depends on nothing else and has no effect. */
export function stringsOfReceiver(segments: Segment[], index: number): Text[] | undefined {
  const before = segments.slice(0, index);
  const isPlain = before.every(({ links }, at) => {
    const last = links.at(-1)?.call;
    const next = segments[at + 1]?.receiver;
    return last && next && !links.some((link) => link.hasOtherVariables) && names(next, last);
  });
  return isPlain ? before.flatMap(({ links }) => links.flatMap(stringsOf)) : undefined;
}

/** Whether what a text varies with is only the parameters of a function that `place` calls. */
export function isSettledAt(need: Node, { source, node }: At): boolean {
  const isConstructor = need.type === 'ClassMethod' && need.kind === 'constructor';
  return isFunction(need) && !isConstructor && !source.ancestorsOf(node).includes(need);
}

/** Whether `receiver` names what `call` gives, and can be left out without losing an effect. */
export function names(receiver: At, call: At, isStored = false): boolean {
  const node = unwrap(receiver.node);
  if (node === call.node) return true;
  if (node.type === 'Identifier') {
    const { declaration, path } = findBinding(receiver, node.name) ?? {};
    if (declaration?.type !== 'VariableDeclarator' || !declaration.init || path?.length) return false;
    return names({ ...receiver, node: declaration.init }, call, true);
  }
  if (node.type === 'AwaitExpression') return isStored && names({ ...receiver, node: node.argument }, call, true);
  const holder = holderOf(call);
  if (!holder || holder.name !== nameOf(node.type === 'CallExpression' ? node.callee : node)) return false;
  const fn = call.source.ancestorsOf(call.node).find(isFunction);
  const isCalled = node.type === 'CallExpression';
  return !isCalled || (fn !== undefined && returnedBy(fn) !== undefined);
}

function classAround({ source, node }: At): Node | undefined {
  return source.ancestorsOf(node).find(isClass);
}

/** Adds the `page` fixture to the test that `place` is in, where that test does not take it. */
export function takePage(place: At): Option | undefined {
  const { source } = place;
  const body = source.testAround(place.node)?.arguments.at(-1);
  if (!isFunction(body) || findBinding(place, 'page')) return undefined;
  const [fixtures] = body.params;
  if (!fixtures) {
    const inside = source.text.indexOf('(', startOf(body)) + 1;
    return claim({ source, node: body }, [source.edit(inside, inside, '{ page }')]);
  }
  if (fixtures.type !== 'ObjectPattern' || fixtures.typeAnnotation) return undefined;
  const last = fixtures.properties.at(-1);
  const edit = last
    ? source.edit(endOf(last), endOf(last), `,${source.breakBefore(startOf(last)) || ' '}page`)
    : source.edit(startOf(fixtures), endOf(fixtures), '{ page }');
  return claim({ source, node: body }, [edit]);
}
