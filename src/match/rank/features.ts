import { perObject } from '../../portable/memo.js';
import { textSatisfies, textsOf } from '../../selector/locator.js';
import { namesOf as skeletonNames } from '../align/alignment.js';
import { controlOf, type ElementRecord, hasSameName, isField, type SeenElement, titleOf } from '../element-record.js';
import { hooksOf } from '../hooks.js';
import { isAligned, type Pair, readsFigure } from '../pair.js';
import { isNamedByLocator } from '../partial-record.js';
import { type Question, staleScopes } from '../question.js';
import { subjectsOf } from '../subject.js';
import { hasWords, isSameWord, overlap, SHORTEST_STEM, sameText, squash, wordsOf } from '../text/words.js';
import { rarityOn, TELLING_WORDS, wordsAbout, wordsAround, wordsIn, wordsOfHooks } from './element-words.js';

const DISTANCE = 350; // Pixels over which the credit for position falls to a third.
const FEW_NEWCOMERS = 5; // With this many unknown names on a page, the same name counts half.

export type Features = ReturnType<typeof featuresOf>;

/** What the ranker sees of a pair. Each feature is from 0 to 1, and is 0 where either element lacks what it compares. */
export function featuresOf(pair: Pair) {
  const { target, candidate, question, record, anchors, neighbours } = pair;
  const was = wordsAbout(target);
  const is = wordsAbout(candidate);
  const weigh = rarityOn(question.candidates);
  const isFull = !record.isPartial;
  const isWorded = hasWords(titleOf(target)) && !readsFigure(target, question);
  const sameName = isWorded && (hasSameName(target, candidate) || (was.gist !== '' && was.gist === is.gist));
  // The same name has all that a similar one has, so that it never counts for less.
  const sharedWords = sameName ? 1 : isWorded ? overlap(was.shown, is.shown) : 0;
  const keptHooks = share(was.own, is.all, weigh);
  const sameSubject = !isWorded && subjectsOf(pair).some((word) => is.all.includes(word));
  const isUnderItsLabel = isField(target) && !candidate.label && candidate.context.item?.texts.includes(target.label);
  const options = overlap(target.options ?? [], candidate.options ?? []);
  // When an element goes, its neighbour takes its place. So a place speaks only for one that is like it in other ways.
  const alike = isWorded ? sharedWords : Math.max(keptHooks, options, Number(sameSubject));
  const { context: from } = target;
  const { context: to } = candidate;
  const oldHooks = hooksOf(target);
  const newHooks = hooksOf(candidate);
  const distance = Math.hypot(target.box[0] - candidate.box[0], target.box[1] - candidate.box[1]);
  return {
    // How likely the element is to be gone depends on how much the record can show.
    always: 1,
    wordless: Number(!isWorded),
    field: Number(isField(target)),
    partial: Number(!isFull),
    hasSkeleton: Number(question.alignment !== undefined),

    sameName: Number(sameName),
    longName: sameName ? Math.min(1, (was.shown.length - 1) / TELLING_WORDS) : 0,
    sharedWords,
    sameAction: Number(isWorded && was.actions.some((action) => is.actions.includes(action))),
    nameAmongFew:
      (sameName || sameSubject || isUnderItsLabel || options === 1) && isFull
        ? 1 / (1 + newcomersOf(record)(question.candidates) / FEW_NEWCOMERS)
        : 0,
    sameLabel: Number(
      !sameName && (isField(target) || question.purpose.need === 'any') && sameText(target.label, candidate.label),
    ),
    tookTextBeside: Number(isWorded && !sameName && tookTextBeside(target, candidate)),
    options,
    sameDrawing: Number(target.drawing !== undefined && target.drawing === candidate.drawing),

    anchor: Number(anchors.some((anchor) => anchor !== 'address')),
    sameAddress: Number(anchors.includes('address')),
    likeAddress: overlap(was.address, is.address),
    likeId: overlap(was.id, is.id, weigh),
    likeClasses: overlap(was.classes, is.classes, weigh),
    attributes: share(oldHooks.attributes, newHooks.attributes),
    keptHooks: isFull ? keptHooks : 0,
    hooksOfWordless: isWorded ? 0 : keptHooks,
    sameSubject: Number(sameSubject),
    renamed: Number(hasRenamedHook(target, candidate, question)),
    askedHooks: isFull ? 0 : likeShare(was.all, is.all),
    likeAskedHook: isFull ? 0 : Math.max(0, ...is.names.map((name) => overlap(was.all, name))),
    namedByLocator: Number(!sameName && isNamedByLocator(candidate, question)),

    sameKind: Number(target.kind === candidate.kind),
    sameRole: Number(controlOf(target).role === controlOf(candidate).role && (isFull || target.role !== '')),
    sameTag: Number(target.tag === candidate.tag),
    sameLayer: Number(Math.sign(target.host) === Math.sign(candidate.host)),
    submits: Number(target.submits && candidate.submits),

    sameRow: was.rowKeys.length > 0 ? share(was.rowKeys, (to.item?.texts ?? []).flatMap(wordsIn)) : 0,
    inAskedRow: isFull && isInAskedRow(pair) ? alike : 0,
    sameColumn: Number(sameText(from.column ?? '', to.column ?? '')),
    sameHeading: Number(isFull && squash(from.heading) === squash(to.heading)),
    sameArea: alike * Number(isFull && from.landmark === to.landmark && Boolean(from.dialog) === Boolean(to.dialog)),
    likeAncestors: alike * overlap(wordsAround(target.lineage), wordsAround(candidate.lineage), weigh),

    sameVisibility: Number(target.visible === candidate.visible || candidate.touchedAt !== undefined),
    position: isFull && target.visible && candidate.visible ? alike * Math.exp(-distance / DISTANCE) : 0,
    size: isFull ? ratio(target.box[2], candidate.box[2]) * ratio(target.box[3], candidate.box[3]) : 0,
    textsBeside:
      (Number(sameText(target.before, candidate.before)) + Number(sameText(target.after, candidate.after))) / 2,
    aligned: Number(isAligned(pair)),
    alignedInPlace: isAligned(pair) ? neighbours : 0,
    neighbours,
  };
}

/** The locator picks its row by a text, and the candidate's row has that text. Few elements are left to choose from. */
const isInAskedRow = ({ candidate: { context }, question }: Pair): boolean =>
  context.item?.row === true &&
  staleScopes(question)
    .flatMap(textsOf)
    .some((asked) => context.item?.texts.some((text) => textSatisfies(text, asked)));

/** A quick measure of what the two have in common, by which most of a very large page is set aside. */
export function roughLikeness(
  target: SeenElement,
  candidate: SeenElement,
  { alignment, candidates }: Question,
): number {
  const standing = alignment?.standingOf(target, candidate) ?? 'unknown';
  const sharedHooks = share(wordsOfHooks(target).own, wordsOfHooks(candidate).own, rarityOn(candidates));
  const sharedWords = overlap(wordsIn(titleOf(target)), wordsOf(titleOf(candidate)));
  const isBesideSameText = [target.label, target.context.item?.keys[0]].some(
    (text) => text && [candidate.label, candidate.context.item?.keys[0]].includes(text),
  );
  return (
    Number(isAligned({ standing })) +
    Number(isBesideSameText) +
    Number(target.kind === candidate.kind) / 2 +
    sharedHooks +
    sharedWords
  );
}

/** The features that say where an element happens to be. They order the candidates, but never settle a tie. */
export const OF_PLACE: readonly (keyof Features)[] = [
  'sameVisibility',
  'position',
  'size',
  'textsBeside',
  'aligned',
  'alignedInPlace',
  'neighbours',
];

/** How many names the page has that the record does not know. The more, the likelier that one is the same by chance. */
const newcomersOf = perObject(({ targets: [target], known }: ElementRecord) =>
  perObject((candidates: SeenElement[]) => {
    const isPeer = (other: SeenElement): boolean =>
      other.visible &&
      other.kind === target.kind &&
      other.host === 0 &&
      (other.kind !== 'content' || other.tag === target.tag);
    const names = new Set(candidates.filter(isPeer).map((peer) => squash(titleOf(peer))));
    for (const name of [titleOf(target), ...known]) names.delete(squash(name));
    return names.size;
  }),
);

/** The weighted share of the recorded entries that are still there. What a release has added does not count. */
function share(
  recorded: readonly string[],
  found: readonly string[],
  weigh: (word: string) => number = () => 1,
): number {
  let kept = 0;
  let all = 0;
  for (const entry of recorded) {
    all += weigh(entry);
    if (found.includes(entry)) kept += weigh(entry);
  }
  return all > 0 ? kept / all : 0;
}

/** The same, where a word may have gained an ending or been run together with the next, as in `firstname`. */
const likeShare = (asked: string[], found: string[]): number =>
  asked.filter((word) =>
    found.some(
      (other) =>
        isSameWord(word, other) ||
        (Math.min(word.length, other.length) >= SHORTEST_STEM && (other.includes(word) || word.includes(other))),
    ),
  ).length / Math.max(1, asked.length);

/** The words that stood beside the recorded element have become its own, as when a link and its caption are merged. */
export const tookTextBeside = ({ kind, context: { item } }: SeenElement, candidate: SeenElement): boolean =>
  kind === 'control' &&
  item?.keys[0] !== undefined &&
  candidate.kind === 'control' &&
  sameText(item.keys[0], titleOf(candidate));

const ratio = (a: number, b: number): number => (Math.min(a, b) + 1) / (Math.max(a, b) + 1);

/** The candidate has the name that one of the recorded element's has become on several elements. */
export function hasRenamedHook(target: SeenElement, candidate: SeenElement, { alignment }: Question): boolean {
  if (!alignment?.renames.size) return false;
  return namesIn(target).some((name) => {
    const rename = alignment.renames.get(name);
    return rename !== undefined && rename.votes > 1 && namesIn(candidate).includes(rename.to);
  });
}

const namesIn = perObject(skeletonNames);
