import type { Reason } from '../../reasons/reason.js';
import type { Token } from '../../selector/locator.js';
import type { PageFacts } from '../../snapshot/facts.js';
import { isInNamedRow, isTestId, type SeenElement, titleOf } from '../element-record.js';
import type { Pairing } from '../evidence/pairing.js';
import { type Swap, swapsIn } from '../evidence/swaps.js';
import { staleTokens } from '../question.js';
import { areAlternatives } from '../text/meaning.js';
import { isGenerated, wordsOf, wordsOfName } from '../text/words.js';

const OF_LAYOUT = /-(col|column|row|index|idx|pos|position|reactid)$/;

/**
 * Rule "stale part": a name may hold a parameter. `order-1042` for `order-1041`, or `shipping-street` for
 * `billing-street`, is no new name for the same thing, but the name of the next one like it.
 */
export function otherItem(pairing: Pairing): Reason | undefined {
  const swap = swapsIn(pairing).find((next) => !next.isClass && namesAnother(next, pairing));
  if (swap) return { key: 'other-item', asked: swap.asked, heir: swap.heir };
  const token = staleTokens(pairing.question).find((next) => isAnotherKey(next, pairing));
  return token && { key: 'other-item-number', asked: token.source };
}

function namesAnother({ asked, was, is }: Swap, { target, candidate, record, question }: Pairing): boolean {
  const [showed, shows] = [wordsAround(target, record.page), wordsAround(candidate, question.page)];
  const isOffThePage = showed.includes(was) && !shows.includes(was);
  const ownWords = wordsOf(`${titleOf(candidate)} ${candidate.kind === 'content' ? candidate.label : ''}`);
  if (!/^\d+$/.test(was + is)) {
    if (ownWords.includes(is)) return false;
    // When the page's main heading has changed with it, the app has taken up another term.
    const isTerm = wordsOf(record.page.headings[0] ?? '').includes(was);
    return areAlternatives(was, is) || (isOffThePage && !isTerm && shows.includes(is) && !showed.includes(is));
  }
  if (showed.includes(was)) return isOffThePage;
  // A counter that a framework runs says nothing. One after a button's own word, in other surroundings, does.
  const isNamedByHand = !isGenerated(asked) && wordsOfName(asked).some((word) => ownWords.includes(word));
  return target.kind === 'control' && isNamedByHand && !isInNamedRow(target) && target.before !== candidate.before;
}

/** `[data-order="1041"]`, or an address with an id in it. A row that has its own words says more, and is judged by them. */
function isAnotherKey(token: Token, { target, candidate, question }: Pairing): boolean {
  if (token.type !== 'attribute' || !/^(data-.*|href)$/.test(token.name) || isTestId(token.name, question))
    return false;
  const key = keyIn(token.value);
  if (key === '' || OF_LAYOUT.test(token.name) || isInNamedRow(target)) return false;
  const line = [candidate, ...candidate.lineage];
  const now = line.map(({ attrs }) => attrs[token.name]).find((value) => value !== undefined);
  return now !== undefined && keyIn(now) !== '' && !keyIn(now).includes(key);
}

/** The numbers that stand alone. Those in `v2` or in a hash are a build's. */
const keyIn = (value: string): string => (value.match(/(?<![a-z\d])\d+(?![a-z\d])/gi) ?? []).join();

function wordsAround({ name, text, label, before, after, context }: SeenElement, { headings }: PageFacts): string[] {
  const { heading, dialog, item } = context;
  return [name, text, label, before, after, heading, dialog, headings[0] ?? '', ...(item?.texts ?? [])].flatMap(
    wordsOf,
  );
}
