import type { Doubt } from '../reasons/reason.js';
import type { Markup } from '../snapshot/facts.js';
import { doubtOf } from './doubts/index.js';
import { type ElementRecord, type SeenElement, titleOf } from './element-record.js';
import { hasSameName, hasWords, isHeir } from './evidence/pairing.js';
import { Scorer } from './evidence/scorer.js';
import { isInScope, isPlausible, type Judged, rank } from './judge.js';
import { refuseAll } from './match-element.js';
import type { Question } from './question.js';
import { sameText } from './text/words.js';
import { SAMPLE } from './thresholds.js';
import { type Match, rounded, type Verdict, withProposal } from './verdict.js';

/**
 * Rule "stale part": a list heals as a list. The recorded items only show what an item looks like now. The answer is
 * then every element that looks so, whether or not it was recorded, so that a lost or an extra item still fails the
 * test.
 */
export function matchList(
  record: ElementRecord,
  question: Question,
  isLikely: (next: Judged, all: Judged[]) => boolean = isPlausible,
): Verdict {
  const scorer = new Scorer(question.candidates);
  const sample = record.targets.slice(0, SAMPLE);
  const rankings = sample.map((target) => rank(target, record, question, scorer));
  const found = rankings.flatMap(
    (judged) => itemAmong(judged.filter((next) => isLikely(next, judged) && !next.obstacle)) ?? [],
  );
  const shapes = found.map(({ candidate }) => shapeOf(candidate));
  const usual = shapes.toSorted((a, b) => countOf(shapes, b) - countOf(shapes, a))[0];
  const items = found.filter((_, index) => shapes[index] === usual);
  const [first] = items;
  if (!first || 2 * items.length < sample.length) return { ...refuseAll(rankings[0] ?? []), open: [] };

  const members = items.map(({ candidate }) => candidate);
  const classes = first.candidate.classes.filter((name) => members.every((member) => member.classes.includes(name)));
  const home = homeOf(members, record);
  const alike = question.candidates.filter(
    (candidate) =>
      isInScope(candidate, question) &&
      shapeOf(candidate) === usual &&
      candidate.lineage.some(({ ref }) => ref === home?.ref) &&
      classes.filter((name) => !isIncidental(name, record, members)).every((name) => candidate.classes.includes(name)),
  );
  const elements = alike.filter(
    (candidate) => members.includes(candidate) || !isKnownStranger(candidate, record, members, question),
  );
  const match: Match = {
    matched: true,
    elements,
    evidence: [{ key: 'items-found', found: items.length, of: sample.length }],
    sure:
      items.length === sample.length &&
      elements.length === record.count &&
      items.every(({ sameName }) => sameName) &&
      'name',
    isHeir: items.every(isHeir),
    confidence: rounded(items.reduce((sum, item: Judged) => sum + (1 + item.likeness.score) / 2, 0) / sample.length),
  };
  // A test that acts on an item picks it by its number, so each must be as it was and where it was.
  const isActedOn = question.purpose.need !== 'any';
  const isInPlace = elements.length === record.count && sample.every((_, index) => elements[index] === members[index]);
  // Otherwise what the items say is for the test to judge.
  const doubt =
    items.map(doubtOf).find((found) => found && (found.doubt !== 'wording' || isActedOn)) ??
    (isActedOn && !isInPlace ? OTHER_ITEMS : undefined);
  if (!doubt) return match;
  const { evidence, confidence } = match;
  return withProposal({ ...refuseAll([first]), open: [] }, { elements, evidence, confidence, why: doubt });
}

const OTHER_ITEMS: Doubt = { doubt: 'scope', key: 'other-items' };

function itemAmong(usable: Judged[]): Judged | undefined {
  const [best] = usable;
  // Nothing would tell the nameless inside of a control from what stands beside it.
  const host = best?.candidate.classes.length === 0 ? best.candidate.lineage[best.candidate.host - 1] : undefined;
  return usable.find(({ candidate }) => candidate.ref === host?.ref) ?? best;
}

const shapeOf = ({ tag, lineage }: SeenElement): string => `${lineage[0]?.tag}>${tag}`;

const countOf = (list: string[], value: string): number => list.filter((item) => item === value).length;

/** The element that holds the list. With one item to go by, it is the nearest thing that holds lists. */
function homeOf([first, ...rest]: SeenElement[], record: ElementRecord): Markup | undefined {
  const others = rest.filter((member) => member !== first);
  if (others.length > 0) return first?.lineage.find((step) => others.every(({ lineage }) => lineage.includes(step)));
  const isList = ({ tag, role }: Markup): boolean =>
    /^(ul|ol|tbody|table|main|body)$/.test(tag) || /^(list|listbox|grid)$/.test(role);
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
function isKnownStranger(
  candidate: SeenElement,
  record: ElementRecord,
  members: SeenElement[],
  { purpose }: Question,
): boolean {
  const title = titleOf(candidate);
  const wasKnown =
    record.rivals.some((rival) => hasSameName(rival, candidate)) || record.known.some((name) => sameText(name, title));
  const wasItem = record.targets.some((target) => hasSameName(target, candidate));
  const standsOut = candidate.classes.some((name) => !members.some((member) => member.classes.includes(name)));
  const isWhole = purpose.isHandedOver === true && record.targets.length === record.count;
  return hasWords(title) && wasKnown && !wasItem && (standsOut || isWhole);
}
