import { refsOf } from '../driver/questions.js';
import type { Situation } from '../engine/detector.js';
import { clicksTheMiddle } from '../engine/detector.js';
import { areNested, describeElement, hasSameName, isSeen, type SeenElement, titleOf } from '../match/element-record.js';
import { isDisplaced } from '../match/stand-ins.js';
import { NOTHING_ALIKE } from '../match/verdict.js';
import type { Reason } from '../reasons/reason.js';
import type { PageMatch } from './match-on-page.js';
import type { Relocation } from './relocate.js';

/**
 * For a locator that does find something: whether the matcher's answer shows it to have drifted. Mostly it does not,
 * and this gives `undefined`, since the step's trouble is another.
 */
export async function reconcile(situation: Situation, match: PageMatch): Promise<Relocation | undefined> {
  const { driver, selector, failure, step, record, test, key } = situation;
  const { verdict, question } = match;
  const refs = (await refsOf(driver, selector)) ?? [];
  const matches = question.candidates.filter(({ ref }) => refs.includes(ref));
  const current = matches.find(({ ref }) => ref === refs[0]);
  const isAmbiguous = failure.type === 'ambiguous';
  // Another test may have taken the first of several on purpose, so its record does not say what this one means.
  if (!record || (isAmbiguous && test.records.own(key).length === 0))
    return { ...match, barred: { key: 'none-is-meant' } };
  if (!verdict.matched)
    return isAmbiguous ? { ...match, verdict: { ...verdict, open: [], proposal: undefined } } : undefined;
  const [best] = verdict.elements;
  if (!best || !current) return undefined;
  if (isAmbiguous) {
    // In an assertion, a second match in the same place is more likely an extra row or message than a look-alike.
    const judges = step.purpose.asserts || step.purpose.readsText;
    const twin = matches.find(
      (other) =>
        other !== best &&
        isSeen(other) &&
        (titleOf(other) !== '' || titleOf(best) === '') &&
        !areNested(other, best) &&
        (isCopy(other, best) || (judges && isBeside(other, best))),
    );
    const why: Reason = twin ? { key: 'new-twin', other: describeElement(twin) } : { key: 'not-a-match' };
    if (!twin && matches.includes(best)) return match;
    const nearest = { element: best, score: verdict.confidence, why };
    return { ...match, verdict: { ...NOTHING_ALIKE, isTie: true, nearest } };
  }
  if (best === current) return situation.look.veiled && clicksTheMiddle(step) ? match : undefined;
  const isHiddenNow = step.purpose.visible && !current.visible;
  return isHiddenNow || isDisplaced(record, current, best, question) ? match : undefined;
}

const isBeside = (a: SeenElement, b: SeenElement): boolean =>
  a.kind === b.kind &&
  (a.label === b.label ||
    (a.tag === b.tag &&
      a.lineage[0] === b.lineage[0] &&
      !/[:：]$/.test(b.label) &&
      b.tag !== 'dd' &&
      b.tag !== 'td')) &&
  isInSameSection(a, b);

/** Users cannot tell the two apart, as when a form has been mounted twice. */
const isCopy = (a: SeenElement, b: SeenElement): boolean =>
  a.tag === b.tag &&
  hasSameName(a, b) &&
  isInSameSection(a, b) &&
  (a.context.item?.texts ?? []).join() === (b.context.item?.texts ?? []).join();

const isInSameSection = (a: SeenElement, b: SeenElement): boolean =>
  (['heading', 'dialog', 'landmark'] as const).every((part) => a.context[part] === b.context[part]);
