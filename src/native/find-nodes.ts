// Runs a selector on a page source, since to ask the device for each of many drafts would take minutes.
import type { Condition } from '../selector/native/conditions.js';
import type { NativeStep } from '../selector/native/read-search.js';
import { nativeSearchOf, type WdioPart } from '../selector/wdio/written.js';
import { byXpath } from './by-xpath.js';
import { childrenOf, type SourceNode } from './widget.js';

export async function findNodes(
  root: SourceNode,
  parts: WdioPart[],
  isShown: (node: SourceNode) => boolean,
): Promise<SourceNode[]> {
  let found = [root];
  for (const part of parts) {
    const { how, body } = part;
    const steps = nativeSearchOf(part)?.steps;
    if (steps) {
      // A class chain starts at the application, which the source wraps once more.
      const starts = found[0] === root && root.name === 'AppiumAUT' && how === 'classChain' ? childrenOf(root) : found;
      found = steps.length > 0 ? steps.reduce(follow, starts) : await byXpath(root, found, body);
    } else if (how === 'item') found = found.slice(Number(body), Number(body) + 1);
    else found = how === 'held' ? found.slice(0, 1) : how === 'visible' ? found.filter(isShown) : [];
  }
  return found;
}

const descendantsOf = (node: SourceNode): SourceNode[] =>
  childrenOf(node).flatMap((child) => [child, ...descendantsOf(child)]);

function follow(found: SourceNode[], { isChild, conditions, index }: NativeStep): SourceNode[] {
  const inside = new Set(found.flatMap(isChild ? childrenOf : descendantsOf));
  const matches = [...inside].filter((node) => conditions.every((condition) => holds(condition, node)));
  return index === undefined ? matches : [matches.at(index) ?? []].flat();
}

function holds({ attribute, operator, value, ignoresCase }: Condition, node: SourceNode): boolean {
  const plain = (text: string): string => (ignoresCase ? text.toLowerCase() : text);
  const wanted = plain(value);
  const fits = {
    '=': (own: string) => own === wanted,
    '*=': (own: string) => own.includes(wanted),
    '^=': (own: string) => own.startsWith(wanted),
    '$=': (own: string) => own.endsWith(wanted),
  }[operator];
  return valuesOf(node, attribute).some((own) => own !== undefined && fits(plain(own)));
}

function valuesOf({ name, attribs }: SourceNode, attribute: string): (string | undefined)[] {
  const id = attribs['resource-id'];
  if (attribute === 'accessibility id') return [attribs['content-desc'], attribs.name];
  if (attribute === 'id') return [id, id?.replace(`${attribs.package}:id/`, ''), attribs.name];
  if (attribute === 'class name') return [attribs.class ?? name];
  // A predicate may have a number for a flag.
  const own = attribs[attribute];
  return [own, { true: '1', false: '0' }[own ?? '']];
}
