import { digestOfWords } from '../portable/text.js';
import { type Baseline, type Effect, type Fact, factsOf, withoutData } from './effect.js';
import { errorShape } from './error-shape.js';
import { closingOf, type Noticed, type Observed } from './observe.js';

const MOST_ACTIONS = 500; // Of one test. The effects of later ones are not known.
const RENDER_MS = 100; // For a page to show what an answer has brought.
const TIMER_MS = 100; // A write that begins so long after its action is debounced, and a slower run may split it in two.
const MOST_OF_A_KIND = 40; // Of one action.
const WORDLESS = '-'; // Marks the digest of a line with no letter.

/** Puts `HIDDEN` in place of the typed values and secrets in a text, or in an address. */
export type Hide = (text: string, kind: 'text' | 'address') => string;

/** The effects of one run as they may be stored. Their lines of text are added by `withLines`. */
export const toBaseline = (run: Observed[], hide: Hide): Baseline =>
  run.slice(0, MOST_ACTIONS).map((observed, index) => {
    const { name, isLoad, lacksRequests, watchedOn, passedAt = 0 } = observed.action;
    return {
      ...{ name, isLoad, lacksRequests, watchedOn, lacksPage: !closingOf(observed) || undefined },
      facts: storedFacts(observed, hide),
      ms: Math.max(0, Math.round(observed.endedAt - passedAt)),
      watchedMs: watchedMsOf(run, index),
      requests: requestCountOf(observed),
    };
  });

/** Hiding takes time, so only a baseline that will be written gets its lines. */
export const withLines = (baseline: Baseline, run: Observed[], hide: Hide): Baseline =>
  baseline.map((effect, index): Effect => {
    const digests = (lines: string[] | undefined): string[] | undefined => lines?.map((it) => digestOfLine(it, hide));
    const { action, came, went } = run[index] as Observed;
    return effect.lacksPage || action.isUnwatched ? effect : { ...effect, came: digests(came), went: digests(went) };
  });

export const requestCountOf = ({ exchanges }: Observed): number =>
  new Set(exchanges.map(({ identity }) => identity)).size;

const wordsAlone = (text: string, hide: Hide): string => withoutData(hide(text, 'text'));

export function digestOfLine(line: string, hide: Hide): string {
  const words = wordsAlone(line, hide);
  return (/\p{L}/u.test(words) ? '' : WORDLESS) + digestOfWords(words);
}

/** Whether a digest is of words, rather than of signs and numbers alone, such as a close button's "×". */
export const isOfWords = (digest: string): boolean => !digest.startsWith(WORDLESS);

export const digestOfError = (message: string, hide: Hide): string => errorShape(hide(message, 'text'));

function storedFacts(observed: Observed, hide: Hide): Fact[] {
  const writes = factsOf(observed, 'write');
  const lateFrom = (observed.action.passedAt ?? 0) + TIMER_MS;
  const repeats = writes.filter(
    (write, place) => write.at > lateFrom || writes.findIndex(({ text }) => text === write.text) < place,
  );
  const distinct = new Map<string, Noticed>();
  const counts = new Map<string, number>();
  for (const fact of [...observed.facts, ...repeats.map((write): Noticed => ({ ...write, kind: 'repeat' }))]) {
    const count = counts.get(fact.kind) ?? 0;
    if (count >= MOST_OF_A_KIND || distinct.has(nameOf(fact))) continue;
    distinct.set(nameOf(fact), fact);
    counts.set(fact.kind, count + 1);
  }
  const facts = Array.from(distinct.values(), (fact) => ({
    kind: fact.kind,
    text: storedText(fact, hide),
    of: fact.of && hide(fact.of, 'address'),
  }));
  return [...new Map(facts.map((fact) => [nameOf(fact), fact])).values()];
}

export const nameOf = ({ kind, text, of = '' }: Fact): string => `${kind} ${of} ${text}`;

function storedText({ kind, text }: Fact, hide: Hide): string {
  if (kind === 'error') return digestOfError(text, hide);
  if (/^(dialog|heading|notice|passing|closed)$/.test(kind)) return wordsAlone(text, hide);
  return /^(answer|change|lost|removed|switch|reach|screen)$/.test(kind) ? text : hide(text, 'address');
}

/** An action's page is watched until a later action leaves it, or the test ends. */
function watchedMsOf(run: Observed[], index: number): number | undefined {
  const observed = run[index] as Observed;
  const leaves = (next: Observed): boolean => next.action.isLoad === true || next.came === undefined;
  const leaving = run.findIndex((next, at) => at > index && leaves(next));
  const { endedAt } = run.at(leaving < 0 ? -1 : leaving - 1) as Observed;
  const answeredBy = endedAt - (factsOf(observed, 'change').length > 0 ? 0 : RENDER_MS);
  if (observed.exchanges.some(({ answeredAt = Number.POSITIVE_INFINITY }) => answeredAt > answeredBy)) return undefined;
  return Math.max(0, Math.round(endedAt - (observed.action.passedAt ?? 0)));
}
