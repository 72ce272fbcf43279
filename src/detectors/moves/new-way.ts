import { factsOf } from '../../effects/effect.js';
import { findDeparture } from '../../effects/find-departure.js';
import { type Applied, leadsToAction, type Situation } from '../../engine/detector.js';
import type { NewStep } from '../../events/finding.js';
import type { PageMatch } from '../../locate/match-on-page.js';
import { compare } from '../../locate/offer.js';
import { relocate } from '../../locate/relocate.js';
import { obstructedAmong } from '../../match/candidate.js';
import { isInside, type SeenElement, titleOf } from '../../match/element-record.js';
import { nameElement } from '../../match/name-element.js';
import { wasThere } from '../../match/was-there.js';
import { type Way, waysAmong } from '../../match/ways.js';
import { pageShape } from '../../portable/address.js';
import { quoted } from '../../portable/text.js';
import { isWhole } from '../../snapshot/skeleton.js';
import { isThere } from '../has-appeared.js';
import { idOfMove, isPassedOver, type Move, showsFault, waitsForProposal } from './move.js';
import { readWith, soughtBy, WALK_MS, Walk } from './walk.js';

/** A step may be asked about twice, and gets one walk. */
const walked = new WeakSet<Situation['key']>();

/** The step's element has moved behind a tab, a menu, a disclosure or a link. */
export const newWay: Move = async (situation, trial) => {
  const { step, selector, look, record, driver } = situation;
  const id = idOfMove(situation, 'way');
  const isOutOfSight = look.count === 0 || (step.purpose.visible && !look.visible);
  if (!selector || step.mode === 'absence' || !isOutOfSight || !situation.canRetarget) return undefined;
  if (
    walked.has(situation.key) ||
    isPassedOver(trial, id) ||
    record?.targets[0].visible === false ||
    !(record || leadsToAction(step))
  )
    return undefined;
  const match = (await relocate(situation).catch(() => undefined)) ?? (await readWith(situation));
  if (!match || isThere(situation, match.candidates) || (await showsFault(situation)) || hasLeftBaseline(situation))
    return undefined;

  const { likely, others } = firstWays(situation, match);
  const mayAsk =
    others.length > 0 &&
    match.candidates[0]?.answer !== 'propose' &&
    Boolean(trial.agent ?? (await situation.advisor()));
  if (likely.length === 0 && !mayAsk) return undefined;
  const [best] = match.candidates;
  if (best?.answer === 'propose' && best.confidence >= 0.5 && waitsForProposal(situation, trial, 'way'))
    return undefined;
  const problem = `${driver.dialect.toCode(selector)} may have moved behind a tab, a menu or a link.`;
  const search = async (): Promise<Applied> => {
    walked.add(situation.key);
    const walk = new Walk(situation, trial);
    const path = (await walk.through(likely, match)) ?? (await walk.askedFor(problem, [...likely, ...others], match));
    const element = path
      ? path.map(({ way }) => nameElement(way.element)).join(', and then ')
      : 'a new tab, menu or link';
    const hasFallback = match.candidates[0]?.answer === 'propose';
    trial.tell({
      locator: driver.dialect.toCode(selector),
      candidates: [{ id, element, isHeld: false }],
      tried: id,
      hasFallback,
    });
    if (!path) return { worked: false, why: { key: 'not-revealed' }, moot: true };
    situation.test.records.navigation.noteDetour(driver.location().page);
    const names = path.map(({ way }) => `the ${way.kind} ${quoted(titleOf(way.element))}`).join(' and ');
    const steps = path.map(({ selector: own }): NewStep => ({ gesture: 'click', selector: own }));
    return {
      ...{ worked: true, guess: id, did: `The element is now behind ${names}.` },
      suggestion: { kind: 'steps', place: 'before', steps },
      comparison: { ...compare(record, undefined), found: element },
    };
  };
  const { baseline, places } = situation.test.baseline.runs();
  // What the page fetched by a write after the action before, it may now fetch at the end of the way.
  const latest = baseline.filter((_, place) => place === places.at(-1));
  const apply = (): Promise<Applied> =>
    situation.clock.aside(WALK_MS, () => trial.tries.explore(situation, latest, search));
  return { problem, remedies: [{ name: 'add-step', plan: 'add the steps that lead to it', tentative: true, apply }] };
};

/** Rule "app's job": an action since the page was opened has failed to do what it did, which no way may make up for. */
function hasLeftBaseline({ test }: Situation): boolean {
  const runs = test.baseline.runs();
  const sinceLoad = runs.run.findLastIndex(({ action }) => action.isLoad) + 1;
  return findDeparture(runs, sinceLoad)?.answer === 'worse';
}

/**
 * Only a way that is new since the green run may be taken: behind an old one, the element has landed in the wrong place.
 * Where that cannot be told, the element must be none that the test's own actions may have put there.
 */
function firstWays(situation: Situation, match: PageMatch): { likely: Way[]; others: Way[] } {
  const { record, look } = situation;
  const { candidates } = match.question;
  const here = situation.driver.location().page;
  const all = waysAmong(candidates, soughtBy(situation)).filter(
    ({ element }) => !element.used && pageShape(element.attrs.href ?? '') !== here,
  );
  const hidden = obstructedAmong(match.candidates) ?? candidates.find(({ ref }) => ref === look.ref);
  const leading = all.filter(({ element }) =>
    hidden?.lineage.some(({ attrs }) => attrs.id && element.attrs['aria-controls']?.split(' ').includes(attrs.id)),
  );
  const isSettled = isUnchangedByTest(situation);
  const isNew = ({ element }: Way): boolean => {
    if (!record) return isSettled;
    const isKnownList = (other: SeenElement): boolean =>
      other.role === element.role &&
      element.lineage.slice(0, 2).some(({ ref }) => isInside(other, ref)) &&
      wasThere(record, other);
    const isSurelyNew = !/\d/.test(titleOf(element)) && (isWhole(record.skeleton()) || candidates.some(isKnownList));
    return !wasThere(record, element) && (isSurelyNew || isSettled);
  };
  const ways = (leading.length > 0 ? leading : all).filter(isNew);
  // With no record, every link of a page would be new.
  const isLikely = ({ kind, similarity }: Way): boolean => record !== undefined || kind !== 'link' || similarity > 0;
  return { likely: ways.filter(isLikely), others: ways.filter((way) => !isLikely(way)) };
}

/** The test has only looked since it came to this page, and does not look for something that it has typed. */
function isUnchangedByTest({ test, step }: Situation): boolean {
  const run = test.timeline.observe();
  const arrival = run.findLastIndex((observed) => observed.action.isLoad || factsOf(observed, 'address').length > 0);
  const hasWritten = run
    .slice(arrival + 1)
    .some((observed) => !observed.action.isClick || factsOf(observed, 'write').length > 0);
  return !hasWritten && test.typed.markersIn(step.selector).length === 0;
}
