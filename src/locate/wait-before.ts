import { leadsToAction, type Situation } from '../engine/detector.js';
import type { GreenRecord } from '../engine/green-record.js';
import { until } from '../engine/pause.js';
import { SLOW_STEP } from '../engine/settling.js';
import type { Candidate } from '../match/candidate.js';
import { lineOf, type SeenElement } from '../match/element-record.js';
import type { Markup } from '../snapshot/facts.js';
import { findsExactly } from './match-on-page.js';
import type { Relocation } from './relocate.js';

/** The least wait before a match that is no clear successor, on a page that shows a new release and on any other. */
const DOUBT_MS = { inNewRelease: 1000, otherwise: 2000 };
const CLEAR_STEP = { times: 1.25, plus: 300 }; // The same for a clear successor.

/**
 * How long a step must have waited on a settled page before it takes a match. A timer of the page cannot be seen, so
 * this is the time in which the step's own element may yet come. `Infinity` leaves it until the step has failed.
 */
export function waitBefore(situation: Situation, found: Relocation, isRetried: boolean): number {
  const { step, test, look } = situation;
  const { waitedMs, targets } = situation.record as GreenRecord;
  const [target] = targets;
  const { hasSameName, isAligned, elements, evidence } = found.chosen as Candidate;
  // An element that an earlier step used may be the last screen's.
  if (leadsToAction(step) && elements[0].used && !target.used) return Number.POSITIVE_INFINITY;
  // A slow page renames nothing, so these show that the app itself is another.
  const isNewRelease = test.heals.hasOwn || found.question.alignment?.isNewRelease() === true;
  const mayStandIn = elements.some((element) => mayBePlaceholder(target, element));
  const isClear = !mayStandIn && look.count === 0 && (hasSameName || isAligned);
  // A test retries where it expects an earlier state, which may well have the same words.
  const mayBeEarlier = isRetried && (!hasSameName || target.kind === 'content');

  const longer = ({ times, plus }: typeof CLEAR_STEP): number =>
    waitedMs > SLOW_STEP.from ? times * waitedMs + plus : 0;
  if (isClear && (!mayBeEarlier || isNewRelease)) return longer(CLEAR_STEP);
  if (isNewRelease) return Math.max(longer(CLEAR_STEP), DOUBT_MS.inNewRelease);
  const isSure = hasSameName || evidence.some(({ key }) => key === 'same-anchor');
  if (mayStandIn || (isRetried && !(isClear && isSure))) return Number.POSITIVE_INFINITY;
  return Math.max(longer(SLOW_STEP), DOUBT_MS.otherwise);
}

/** What stands in for an element until a script has run is the same markup, with an id or a class left out. */
function mayBePlaceholder(recorded: SeenElement, element: SeenElement): boolean {
  if (isPartOf(element, recorded) && sizeOf(element) < sizeOf(recorded)) return true;
  // A script may mark a container as ready, and leave the element itself as it is.
  const was = lineOf(recorded);
  const is = lineOf(element);
  const isPart = was.every((markup, depth) => is[depth] && isPartOf(is[depth], markup));
  return isPart && was.some((markup, depth) => is[depth] && sizeOf(is[depth]) < sizeOf(markup));
}

const isPartOf = ({ tag, attrs, classes }: Markup, whole: Markup): boolean =>
  tag === whole.tag &&
  classes.every((name) => whole.classes.includes(name)) &&
  Object.entries(attrs).every(([name, value]) => whole.attrs[name] === value);

const sizeOf = ({ attrs, classes }: Markup): number => classes.length + Object.keys(attrs).length;

/**
 * A search of Selenium's may have failed without waiting at all. Its match then gets the time that a waiting step would
 * have given it, and holds only if the step's own element has not come by then.
 */
export async function stillMatchesAfterWait(situation: Situation, found: Relocation): Promise<boolean> {
  const { step, driver, record, clock, look } = situation;
  if (!step.purpose.isHandedOver || found.hinted || look.count > 0) return true;
  const left = Math.min(record ? waitBefore(situation, found, false) : Infinity, DOUBT_MS.otherwise) - clock.elapsed();
  if (left <= 0) return true;
  const hasCome = await until(left, async () => Boolean(await driver.count(step.selector)));
  return (
    !hasCome && findsExactly(driver, found.alternatives?.[0]?.selector ?? '', (found.chosen as Candidate).elements)
  );
}
