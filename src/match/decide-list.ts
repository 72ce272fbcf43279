import type { Doubt } from '../reasons/reason.js';
import type { Markup } from '../snapshot/facts.js';
import type { Candidate } from './candidate.js';
import { decideElement } from './decide-element.js';
import { type ElementRecord, hasSameName, type SeenElement, titleOf } from './element-record.js';
import { pairOf } from './pair.js';
import { isInScope, type Question } from './question.js';
import { CHANGES } from './rules.js';
import { withoutPrefix } from './subject.js';
import { hasWords, overlap, sameText } from './text/words.js';
import { wordingOf } from './wording.js';

const SAMPLE = 8; // Recorded items that are looked for. A few show what the list is made of now.

/**
 * Rule "stale part": a list heals as a list. The recorded items only show what an item looks like now. The answer is
 * then every element that looks so, whether or not it was recorded, so that a lost or an extra item still fails the test.
 */
export function decideList(record: ElementRecord, question: Question): Candidate[] {
  const sample = record.targets.slice(0, SAMPLE);
  const decided = sample.map((target) => decideElement(record, question, target));
  const found = decided.flatMap(([first]) => (first && first.answer !== 'refuse' ? first : []));
  const shapes = found.map(({ elements }) => shapeOf(elements[0]));
  const countOf = (shape: string): number => shapes.filter((other) => other === shape).length;
  const [usual] = shapes.toSorted((a, b) => countOf(b) - countOf(a));
  const items = found.filter((_, index) => shapes[index] === usual);
  const [first] = items;
  if (!first || 2 * items.length < sample.length) {
    const nearest = decided.map(([best]) => best).find((best) => best?.answer === 'refuse') ?? first;
    return nearest
      ? [{ ...nearest, answer: 'refuse', why: nearest.answer === 'refuse' ? nearest.why : { key: 'other-items' } }]
      : [];
  }

  const members = items.map(({ elements }) => elements[0]);
  const elements = allLike(members, record, question) as Candidate['elements'];
  // A test that acts on an item picks it by its number, so each must be as it was and where it was.
  const isActedOn = question.purpose.need !== 'any';
  const isInPlace = elements.length === record.count && sample.every((_, index) => elements[index] === members[index]);
  // Items that are tied, or share the probability, are each other's look-alikes: any of them shows the list.
  const isOfItem = ({ key, doubt }: Doubt): boolean =>
    key === 'tie' || key === 'may-be-chance' || (doubt === 'wording' && !isActedOn);
  const doubts = items.flatMap((item) => item.doubts).filter((doubt) => !isOfItem(doubt));
  if (!items.some((item) => item.answer === 'heal' || item.doubts.some(({ key }) => key === 'tie')))
    doubts.push({ doubt: 'evidence', key: 'may-be-chance' });
  if (isActedOn && !isInPlace && !record.isPartial) doubts.push({ doubt: 'scope', key: 'other-items' });
  const list = {
    elements,
    confidence:
      Math.round((100 * items.reduce((sum, { confidence }) => sum + (1 + confidence) / 2, 0)) / sample.length) / 100,
    evidence: record.isPartial
      ? first.evidence
      : [{ key: 'items-found', found: items.length, of: sample.length } as const],
    wording: { before: '', now: '' },
    hasSameName:
      items.length === sample.length && elements.length === record.count && items.every((item) => item.hasSameName),
    isAligned: items.every((item) => item.isAligned),
    doubts,
  };
  const [why] = doubts;
  return [why ? { ...list, answer: 'propose', why } : { ...list, answer: 'heal' }];
}

const shapeOf = ({ tag, lineage }: SeenElement): string => `${lineage[0]?.tag}>${tag}`;

/** The elements that are built like the items that were found, in the list that holds those. */
function allLike(members: SeenElement[], record: ElementRecord, question: Question): SeenElement[] {
  const [first] = members as [SeenElement];
  const home = homeOf(members, record);
  const shared = first.classes.filter(
    (name) => members.every((member) => member.classes.includes(name)) && !isIncidental(name, record, members),
  );
  // With no record there is one item to go by, and only a class like the locator's own says what the others have.
  const asked = record.isPartial ? record.targets[0].classes.flatMap(withoutPrefix) : [];
  const alike = shared.filter((name) => overlap(asked, withoutPrefix(name)) > 0);
  const classes = alike.length > 0 ? alike : shared;
  return question.candidates.filter(
    (element) =>
      members.includes(element) ||
      (shapeOf(element) === shapeOf(first) &&
        isInScope(element, question) &&
        (!home || element.lineage.includes(home)) &&
        classes.every((name) => element.classes.includes(name)) &&
        !wasOutsideList(element, record, members, question) &&
        isAsAsked(element, record, question)),
  );
}

/** The element that holds the list. With one item to go by, it is the nearest thing that holds lists. */
function homeOf([first, ...rest]: SeenElement[], record: ElementRecord): Markup | undefined {
  const others = rest.filter((member) => member !== first);
  if (others.length > 0) return first?.lineage.find((step) => others.every(({ lineage }) => lineage.includes(step)));
  const isList = ({ role }: Markup): boolean => /^(list|listbox|rowgroup|table|grid|main)$/.test(role);
  return record.count === 1 || first?.context.item?.row ? first?.lineage.find(isList) : first?.lineage[0];
}

/** A class that the only item found happens to have, such as `odd`, says nothing about the others. */
const isIncidental = (name: string, record: ElementRecord, members: SeenElement[]): boolean =>
  /(^|[-_])(odd|even|first|last|highlighted|current|active|selected)$/.test(name) &&
  (members.length === 1 || !record.targets.every((target) => target.classes.includes(name)));

/**
 * It was there on the green run and not in the list, and it still has a class that no item has. A list that is handed
 * to the test needs no such class, if all its items were recorded.
 */
function wasOutsideList(
  element: SeenElement,
  record: ElementRecord,
  members: SeenElement[],
  { purpose }: Question,
): boolean {
  const title = titleOf(element);
  const wasKnown =
    record.rivals.some((rival) => hasSameName(rival, element)) || record.known.some((name) => sameText(name, title));
  const wasItem = record.targets.some((target) => hasSameName(target, element));
  const standsOut = element.classes.some((name) => !members.some((member) => member.classes.includes(name)));
  const isWhole = purpose.isHandedOver === true && record.targets.length === record.count;
  return hasWords(title) && wasKnown && !wasItem && (standsOut || isWhole);
}

/** A cross among ticks is built like them, and is no tick. */
function isAsAsked(element: SeenElement, record: ElementRecord, question: Question): boolean {
  const rules = [CHANGES.otherLook, CHANGES.lostState, CHANGES.otherVariant, CHANGES.standIn];
  return record.targets.slice(0, SAMPLE).some((target) => {
    const pair = pairOf(record, question, target, element, true);
    const worded = { ...pair, wording: wordingOf(pair) };
    return !rules.some((rule) => rule?.(worded));
  });
}
