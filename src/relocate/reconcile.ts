import type { Situation } from '../engine/situation.js';
import { describeElement } from '../match/describe-element.js';
import { isDisplaced } from '../match/displaced.js';
import { areNested, type Sighting } from '../match/element-record.js';
import { hasSameName } from '../match/pairing.js';
import type { PageMatch } from './match-on-page.js';

/**
 * For a locator that does find something: whether the matcher's answer shows it to have drifted. Mostly it does not,
 * and this gives `undefined`, since the step's trouble is another.
 */
export async function reconcile(
  { driver, selector, failure, step, record, test, key }: Situation,
  match: PageMatch,
): Promise<(PageMatch & { barred?: string }) | undefined> {
  const { verdict, question } = match;
  const refs = (await driver.probe(selector, 'refsOf')) ?? [];
  const matches = question.candidates.filter(({ ref }) => refs.includes(ref));
  const current = matches.find(({ ref }) => ref === refs[0]);
  const isAmbiguous = failure.type === 'ambiguous';
  // Another test may have taken the first of several on purpose, so its record does not say what this one means.
  if (!record || (isAmbiguous && test.records.own(key).length === 0))
    return { ...match, barred: 'nothing says which of them is meant' };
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
        !areNested(other, best) &&
        (isCopy(other, best) || (judges && isBeside(other, best))),
    );
    const why = twin
      ? `${describeElement(twin)} has appeared beside it, which may be the fault`
      : 'the locator does not find it';
    return !twin && matches.includes(best)
      ? match
      : {
          ...match,
          verdict: { matched: false, key: 'tie', nearest: { element: best, score: verdict.confidence, why }, open: [] },
        };
  }
  if (best === current) return undefined;
  const isHiddenNow = step.purpose.visible && !current.visible;
  return isHiddenNow || isDisplaced(record, current, best, question) ? match : undefined;
}

const isBeside = (a: Sighting, b: Sighting): boolean =>
  a.kind === b.kind &&
  (a.label === b.label ||
    (a.tag === b.tag &&
      a.lineage[0] === b.lineage[0] &&
      !/[:：]$/.test(b.label) &&
      b.tag !== 'dd' &&
      b.tag !== 'td')) &&
  isInSameSection(a, b);

/** Users cannot tell the two apart, as when a form has been mounted twice. */
const isCopy = (a: Sighting, b: Sighting): boolean =>
  a.tag === b.tag &&
  hasSameName(a, b) &&
  isInSameSection(a, b) &&
  (a.context.item?.texts ?? []).join() === (b.context.item?.texts ?? []).join();

const isInSameSection = (a: Sighting, b: Sighting): boolean =>
  (['heading', 'dialog', 'landmark'] as const).every((part) => a.context[part] === b.context[part]);

/** A text for screen readers alone is drawn as one pixel. */
const isSeen = ({ visible, box: [, , width, height] }: Sighting): boolean => visible && width * height > 1;
