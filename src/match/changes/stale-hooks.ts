// Rule "stale part": what a locator checks stays checked. A hook that it asks for may have been renamed, or may have
// said how the element is, or which item it belongs to.

import { perObject } from '../../portable/memo.js';
import type { Markup, PageFacts } from '../../snapshot/facts.js';
import { isTestId, lineOf, type SeenElement, titleOf } from '../element-record.js';
import type { Worded } from '../evidence.js';
import { markupWords, namesOf } from '../hooks.js';
import type { Pair, Rule } from '../pair.js';
import { ignoresText, ownUnits, staleUnits } from '../question.js';
import { areAlternatives } from '../text/meaning.js';
import {
  hasWords,
  isGenerated,
  lastingWords,
  overlap,
  PART_WORDS,
  stateOf,
  TONES,
  wordsOf,
  wordsOfName,
} from '../text/words.js';

/** An id, class, test id or field name that the locator asks for, and that the candidate no longer has. */
interface StaleHook {
  asked: string;
  isClass: boolean;
  /** It was on the element itself, and not on a container. */
  isOwn: boolean;
  /** The names that have come there since. */
  gained: string[];
  /** The one among those that differs from it in a single word. */
  swap: { name: string; was: string; is: string; isLast: boolean } | undefined;
}

const staleHooksOf = perObject(({ target, candidate, question }: Pair): StaleHook[] =>
  staleUnits(question).flatMap((unit) => {
    const isOwn = ownUnits(question).includes(unit);
    const hooksOn = (element: SeenElement): string[] =>
      (isOwn ? [element] : element.lineage).flatMap((step) => [...namesOf(step), step.attrs.name ?? '']);
    const hooks = [
      ...(unit.query?.by === 'testid' ? [{ asked: unit.query.text.value, isClass: false }] : []),
      ...(unit.unread?.classes ?? []).map((asked) => ({ asked, isClass: true })),
      ...unit.tokens.flatMap((token) => {
        const name = token.type === 'attribute' ? token.name : token.type;
        const isHook = 'value' in token && (/^(id|name|class)$/.test(name) || isTestId(name, question));
        return isHook ? token.value.split(' ').map((asked) => ({ asked, isClass: name === 'class' })) : [];
      }),
    ];
    if (hooks.length === 0) return [];
    const had = hooksOn(target);
    const has = hooksOn(candidate);
    const gained = has.filter((name) => name && !had.includes(name));
    return hooks
      .filter(({ asked }) => had.some((name) => name.includes(asked)) && !has.includes(asked))
      .map((hook) => ({ ...hook, isOwn, gained, swap: gained.map((name) => swapOf(hook.asked, name)).find(Boolean) }));
  }),
);

function swapOf(asked: string, name: string): StaleHook['swap'] {
  const old = wordsOfName(asked);
  const current = wordsOfName(name);
  const [at, another] = [...old.keys()].filter((index) => old[index] !== current[index]);
  if (old.length < 2 || old.length !== current.length || at === undefined || another !== undefined) return undefined;
  // The `old` of `old-save` and the `2` of `save-v2` say which release a name is of, and nothing about its element.
  const isOfARelease = [old, current].some(
    (words) => /^(old|new|legacy)$/.test(words[at] ?? '') || words[at - 1] === 'v',
  );
  return isOfARelease ? undefined : { name, was: old[at] ?? '', is: current[at] ?? '', isLast: at === old.length - 1 };
}

/** `order-1042` for `order-1041`, or `shipping-street` for `billing-street`, is the name of the next one like it. */
export const otherItem: Rule = (pair) => {
  const { target, candidate, record, question } = pair;
  const hook = staleHooksOf(pair).find(({ swap, isClass, asked, isOwn }) => {
    if (!swap || isClass) return false;
    const { was, is } = swap;
    const showed = wordsAround(target, record.page);
    const shows = wordsAround(candidate, question.page);
    if (/^\d+$/.test(was + is))
      return showed.includes(was)
        ? !shows.includes(was)
        : record.isPartial || (!isGenerated(asked) && target.before !== candidate.before && target.role === 'button');
    if (isOwn && wordsOf(titleOf(candidate)).includes(is)) return false;
    // When the page's main heading has changed with it, the app has taken up another term.
    const isShownItem =
      showed.includes(was) &&
      !shows.includes(was) &&
      shows.includes(is) &&
      !showed.includes(is) &&
      !wordsOf(record.page.headings[0] ?? '').includes(was);
    return (
      areAlternatives(was, is) || isShownItem || (record.isPartial === true && swap.isLast && !PART_WORDS.has(was))
    );
  });
  return hook && { key: 'other-item', asked: hook.asked, now: hook.swap?.name ?? '' };
};

function wordsAround({ name, text, label, before, after, context }: SeenElement, { headings }: PageFacts): string[] {
  const { heading, dialog, item } = context;
  return [name, text, label, before, after, heading, dialog, headings[0] ?? '', ...(item?.texts ?? [])].flatMap(
    wordsOf,
  );
}

/** A state that a locator asks for, as in `.tab.active`, is an expected value. */
export const lostState: Rule<Worded> = (pair) => {
  const { target, candidate, wording } = pair;
  const had = statesOn(lineOf(target));
  const has = statesOn(lineOf(candidate));
  // A dialog that shows is open, whatever its markup calls that.
  if (candidate.context.dialog && candidate.visible && had.includes('open') && !statesOn([target]).includes('open'))
    has.push('open');
  const mayBeRenamed = wording.answer === 'same' && has.every((state) => had.includes(state));
  const asked = staleHooksOf(pair)
    .filter((hook) => !(mayBeRenamed && isOnlyAName(hook, pair)))
    .flatMap((hook) => statesIn(hook.asked))
    .find((state) => !has.includes(state));
  return asked ? { key: 'lost-state', asked } : undefined;
};

export const statesIn = (name: string): string[] => lastingWords(name).flatMap((word) => stateOf(word) ?? []);

export const statesOn = (line: Markup[]): string[] =>
  line.flatMap((markup) => [
    ...markupWords(markup).flatMap((word) => stateOf(word) ?? []),
    ...Object.entries(markup.attrs).flatMap(([name, value]) =>
      value !== 'false' && /^(aria-(?!label|describ)|data-|open|disabled|checked|selected)/.test(name)
        ? statesIn(`${name} ${value}`)
        : [],
    ),
  ]);

/** Whether the word for a state only names the element, as in `#open-menu`, `.error-text` or a clicked `.btn-danger`. */
function isOnlyAName(
  { asked, isClass, isOwn, gained, swap }: StaleHook,
  { target, candidate, question, record }: Pair,
): boolean {
  if (!isClass) return true;
  const words = lastingWords(asked);
  const isTone = statesIn(asked).every((state) => TONES.includes(state));
  if (isOwn && target.kind === 'control') {
    const isSaid = words.every((word) => !stateOf(word) || wordsOf(titleOf(candidate)).includes(word));
    if (isSaid || (isTone && !question.purpose.asserts)) return true;
  }
  // A state that is lost leaves nothing in its place, or what the element's look-alikes had.
  const fresh = gained.filter(
    (name) => !record.rivals.some((rival) => lineOf(rival).some(({ classes }) => classes.includes(name))),
  );
  if (fresh.length === 0 || (swap && stateOf(swap.was))) return false;
  const isWholeName =
    isTone && target.classes.length === 1 && fresh.flatMap(lastingWords).some((word) => PART_WORDS.has(word));
  return isWholeName || !stateOf(words.at(-1) ?? '');
}

/** Rule "identity": an assertion may check nothing but the name. `theme-light` is no new name for `theme-dark`. */
export const otherVariant: Rule = (pair) => {
  const { target, candidate, question } = pair;
  if (!question.purpose.asserts) return undefined;
  const isWordless = !hasWords(titleOf(target));
  const keepsAClass = target.classes.some((name) => candidate.classes.includes(name));
  const hook = staleHooksOf(pair).find(({ asked, swap, isClass, isOwn }) => {
    if (!swap || isGenerated(asked)) return false;
    const { was, is, isLast } = swap;
    if ((stateOf(was) ?? was) === (stateOf(is) ?? is) || PART_WORDS.has(was) || PART_WORDS.has(is)) return false;
    if (wordsOf(titleOf(candidate)).includes(was)) return false;
    if (areAlternatives(was, is) || stateOf(was) || stateOf(is)) return true;
    // A variant is written last, and in a class it comes beside the one that says what the element is.
    return isLast && (isOwn ? ignoresText(question.purpose) && (isWordless || (isClass && keepsAClass)) : isClass);
  });
  return hook && { key: 'other-variant', asked: hook.asked, now: hook.swap?.name ?? '' };
};

/** A class that an assertion asks for may be a state that we have no word for. Only one that was renamed may go. */
export const lostClass: Rule = (pair) => {
  const { target, candidate, question, record } = pair;
  if (!question.purpose.asserts || record.isPartial) return undefined;
  const wasOthers = (name: string): boolean => record.rivals.some(({ classes }) => classes.includes(name));
  const hook = staleHooksOf(pair).find(({ asked, isClass, isOwn, gained }) => {
    if (!isClass || !isOwn || isGenerated(asked) || statesIn(asked).length > 0) return false;
    if (!wasOthers(asked) && gained.length > 0 && gained.every(wasOthers)) return true;
    if (!ignoresText(question.purpose) || candidate.tag !== target.tag) return false;
    if (question.candidates.some(({ tag, classes }) => tag === target.tag && classes.includes(asked))) return true;
    if (!target.classes.some((name) => candidate.classes.includes(name))) return false;
    const words = lastingWords(asked);
    const isCompound = ownUnits(question).some(({ tokens }) =>
      tokens.some((token) => token.type === 'class' && candidate.classes.includes(token.value)),
    );
    const namesIt =
      target.kind !== 'content' ||
      PART_WORDS.has(words.at(-1) ?? '') ||
      overlap(words, [...wordsOf(titleOf(candidate)), ...gained.flatMap(lastingWords)]) > 0;
    return gained.length === 0 || (isCompound && !namesIt);
  });
  return hook && { key: 'lost-class', asked: hook.asked };
};

const STAND_IN = /^(skeleton|placeholder|shimmer|ghost|fallback|error|empty)$/;

/** What a page shows while an element is loading, or has failed to, often has that element's name with one word more. */
export const standIn: Rule = ({ target, candidate, question }) => {
  const standsIn = (element: SeenElement): boolean => markupWords(element).some((word) => STAND_IN.test(word));
  const isStandIn =
    question.purpose.asserts &&
    candidate.kind === 'content' &&
    !hasWords(candidate.text) &&
    standsIn(candidate) &&
    !standsIn(target);
  return isStandIn ? { key: 'stand-in' } : undefined;
};
