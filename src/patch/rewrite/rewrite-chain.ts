import { entersFrame, type Part, sameParts, startsAtArgument, toCalls } from '../../selector/playwright/calls.js';
import { endOf, nameOf, startOf } from '../../syntax/nodes.js';
import type { At } from '../source/source-file.js';
import { isMethodCall, type Segment, stringsOf, type TracedLink } from '../trace/trace-chain.js';
import { allTexts, needsOf } from '../trace/trace-text.js';
import { carryOver } from './carry-over.js';
import type { Guard } from './guard.js';
import { COST, cheapest, combine, keep, NOTHING, type Option } from './option.js';
import { isConstantReceiver, isSettledAt, pageAt, startsAtOnlyPage, stringsOfReceiver, takePage } from './page-at.js';
import { rewriteLink } from './rewrite-link.js';

/** The ways to make a locator's source give `parts`. Each segment, and in it each call, takes a run of them. */
export function rewriteChain(segments: Segment[], parts: Part[], guard: Guard): Option[] {
  const partsIn = (some: Segment[]): Part[] => some.flatMap(({ links }) => links.flatMap((link) => link.parts));
  const known = new Map<string, Option[]>();

  // The options for the segments from `index` on, when those before have given the parts before `from`.
  function onwards(index: number, from: number): Option[] {
    const segment = segments[index];
    if (!segment) return from === parts.length ? [NOTHING] : [];
    const key = `${index}:${from}`;
    const options = known.get(key) ?? (keepsItsPart(index, from) ? goOn(index, from) : []);
    known.set(key, options);
    return options;
  }

  // A stored locator has other users, so it is changed only into something that plays the same part here.
  function keepsItsPart(index: number, from: number): boolean {
    const before = partsIn(segments.slice(0, index));
    if (sameParts(before, parts.slice(0, from))) return true;
    const was = partsIn(segments.slice(index))[0];
    const is = parts[from];
    return entersFrame(before.at(-1)) === entersFrame(parts[from - 1]) && was?.narrows === is?.narrows;
  }

  function goOn(index: number, from: number): Option[] {
    const isUse = segments[index]?.links.length === 0;
    if (isUse && from < parts.length) return appendAtUse(index, parts.slice(from));
    return combine([keep(jointOf(segments, index))], isUse ? [NOTHING] : take(index, from));
  }

  function take(index: number, from: number): Option[] {
    const { links, receiver } = segments[index] as Segment;
    const page = pageAt(segments, receiver);
    const isLast = partsIn(segments.slice(index + 1)).length === 0;
    const mayBeEmpty = isLast || partsIn([{ links }]).length === 0;
    const options: Option[] = [];
    for (const [to, own] of shareOut(links, parts, from, page, guard).entries()) {
      if (own.length > 0 && (to > from || mayBeEmpty)) options.push(...combine(own, onwards(index + 1, to)));
    }
    return cheapest(options);
  }

  function appendAtUse(index: number, added: Part[]): Option[] {
    const { receiver } = segments[index] as Segment;
    const calls = receiver && toCalls(added, receiver.source.quote, pageAt(segments, receiver));
    if (!receiver || !calls || !isConstantReceiver(segments, index)) return [];
    const code = [receiver.source.codeOf(receiver.node), ...calls].join('.');
    return replaceReceiver(receiver, code, COST.replaceCall * (calls.length + 1), guard);
  }

  // The last resort: `form.save.click()` becomes `page.getByRole('button').click()`.
  function restartAt(index: number): Option[] {
    const { links, receiver } = segments[index] as Segment;
    if (!receiver || startsAtArgument(links[0]?.method)) return [];
    const atHand = pageAt(segments, receiver);
    const taken = atHand ? NOTHING : startsAtOnlyPage(segments, receiver) && takePage(receiver);
    if (!taken) return [];
    const page = atHand ?? 'page';
    if (!isConstantReceiver(segments, index)) return combine([taken], writeOutHelper(index, receiver, page));
    const calls = links.length === 0 ? toCalls(parts, receiver.source.quote, page) : [];
    const joint = calls ? replaceReceiver(receiver, [page, ...calls].join('.'), COST.restartAtPage, guard) : [];
    return joint.length === 0 ? [] : combine([taken], joint, links.length === 0 ? [NOTHING] : take(index, 0));
  }

  // The same with arguments, which stay: `form.field(label).fill(text)` becomes `page.getByLabel(label).fill(text)`.
  function writeOutHelper(index: number, receiver: At, page: string): Option[] {
    const strings = stringsOfReceiver(segments, index);
    if (!strings) return [];
    const helpers = strings.flatMap(needsOf).filter((need) => isSettledAt(need, receiver));
    const stale = segments.slice(0, index).flatMap(({ links }) => links);
    const isUse = segments[index]?.links.length === 0;
    return (isUse ? [parts.length] : parts.map((_, at) => at + 1)).flatMap((end) => {
      const fresh = parts.slice(0, end);
      const carried = carryOver(receiver, strings, fresh, page, helpers);
      if (!carried || guard.items?.fitOneItem(stale, fresh)) return [];
      const loosens = carried.isLoose && !partsIn([{ links: stale }]).some(({ isLoose }) => isLoose);
      const cost = COST.restartAtPage + end * COST.addOrDropCall + (loosens ? COST.loosen : 0);
      const joint = replaceReceiver(receiver, [page, ...carried.calls].join('.'), cost, guard);
      return combine(joint, [keep(carried.kept.flatMap(allTexts))], isUse ? [NOTHING] : take(index, end));
    });
  }

  // A page has no `filter` or `nth`, though a selector may start with one.
  if (segments.length === 0 || (parts[0]?.narrows && !partsIn(segments)[0]?.narrows)) return [];
  return [...onwards(0, 0), ...[...segments.keys()].slice(1).flatMap(restartAt)];
}

/** The option that leaves all of a locator's source as it is. */
export function keepChain(segments: Segment[]): Option {
  const links = segments.flatMap((segment) => segment.links);
  const inner = links.flatMap(({ inputs }) =>
    [...inputs.values()].flatMap((input) => (input.inner ? [...keepChain(input.inner).claims.values()] : [])),
  );
  return keep([
    ...inner,
    ...[...segments.keys()].flatMap((index) => jointOf(segments, index)),
    ...links.flatMap((link) => [...(link.call ? [link.call] : []), ...stringsOf(link).flatMap(allTexts)]),
  ]);
}

/** Where a segment goes on from a stored locator. */
function jointOf(segments: Segment[], index: number): At[] {
  const { receiver } = segments[index] as Segment;
  return index > 0 && receiver ? [receiver] : [];
}

/** For each end, the options in which `links` give the parts from `from` to that end. */
function shareOut(
  links: TracedLink[],
  parts: Part[],
  from: number,
  page: string | undefined,
  guard: Guard,
): Option[][] {
  const ends = Array.from({ length: parts.length + 1 }, (_, end) => end);
  return links.reduce(
    (reached, link, index) =>
      ends.map((to) =>
        cheapest(
          reached
            .slice(0, to + 1)
            .flatMap((before, start) =>
              before.length > 0
                ? combine(before, rewriteLink(link, parts.slice(start, to), { page, isFirst: index === 0 }, guard))
                : [],
            ),
        ),
      ),
    ends.map((end): Option[] => (end === from ? [NOTHING] : [])),
  );
}

function replaceReceiver(receiver: At, code: string, cost: number, guard: Guard): Option[] {
  const { source, node } = receiver;
  // In `expect.soft(x).toBeVisible()`, the call that a stack frame knows is the matcher.
  const call = source.ancestorsOf(node).find((outer) => isMethodCall(outer) && nameOf(outer.callee) !== 'soft');
  const parent = source.parentOf(node);
  const key = parent?.type === 'ObjectProperty' && parent.shorthand ? `${source.codeOf(node)}: ` : '';
  const edit = source.edit(startOf(node), endOf(node), key + code);
  return call && !node.type.startsWith('TSAs') ? guard.editCall({ source, node: call }, receiver, [edit], cost) : [];
}
