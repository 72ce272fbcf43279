import { isDeepStrictEqual } from 'node:util';
import type { Diagnosis } from '../events/finding.js';
import { hasSameName, type SeenElement, toRecord } from '../match/element-record.js';
import { sameText } from '../match/text/words.js';
import { asSentence } from '../reasons/reason.js';
import { clicksTheMiddle } from './detector.js';
import { LOOK_MS, now, within } from './pause.js';
import { type Outcome, type StepContext, type StepListener, safely } from './step.js';

/** A step that has passed on a healed locator. */
export interface HealedStep {
  context: StepContext;
  listener: StepListener;
  outcome: Outcome;
}

interface Watched {
  /** The step that was healed, and the later ones that took its heal over. */
  steps: [HealedStep, ...HealedStep[]];
  /** The element that they got. */
  ref: number | undefined;
  place: string;
  /** When the step would have stopped waiting. */
  deadline: number;
}

/**
 * The heals of one test that came before their step's time was up. A page's timers cannot be seen, so such a heal may
 * have taken a stand-in that the page was about to replace. It is revoked if the old locator then finds its element.
 */
export class EarlyHeals {
  /** Set once a step has used a stand-in, so that its result proves nothing. */
  error: Error | undefined;
  private readonly watched = new Map<string, Watched>();

  get isWatching(): boolean {
    return this.watched.size > 0;
  }

  /** `waitedMs` is how long the step had waited for its own element. */
  watch(healed: HealedStep, waitedMs: number): void {
    const { context } = healed;
    const { step, test, key } = context;
    this.watched.set(step.selector, {
      steps: [healed],
      ref: test.heals.hintFor(step.selector, key)?.element?.ref,
      place: placeOf(context),
      deadline: now() - waitedMs + (step.timeout || test.settings.stepBudget),
    });
  }

  /** A later step has taken a heal over, for the same locator or for one that starts with it. */
  reuse(healed: HealedStep): void {
    for (const [selector, { steps }] of this.watched)
      if (healed.context.step.selector.startsWith(selector)) steps.push(healed);
  }

  /** Gives the error that the test must fail with, if there is a new one. */
  async check(): Promise<Error | undefined> {
    const before = this.error;
    const checks = [...this.watched.values()].map((heal) =>
      safely(heal.steps[0].context.test, 'early heal', this.checkOne(heal)),
    );
    await within(LOOK_MS, Promise.all(checks));
    return this.error === before ? undefined : this.error;
  }

  private async checkOne({ steps, ref, place, deadline }: Watched): Promise<void> {
    const [{ context }] = steps;
    const { step, test, driver } = context;
    const isThere = !driver.isClosed() && placeOf(context) === place;
    const found = isThere ? await ownElementOf(context) : undefined;
    const isLate = now() > deadline;
    if (isThere && !isLate && found === undefined) return;
    if (!this.watched.delete(step.selector) || found === undefined) return;

    const isHarmless =
      found === ref || ((!isLate || step.timeout === 0) && (await Promise.all(steps.map(stillHolds))).every(Boolean));
    const reason = asSentence({ key: 'heal-revoked', locator: driver.dialect.toCode(step.selector) });
    const said = { reason, outcome: isHarmless ? 'warning' : 'refused' } as const;
    for (const healed of steps.filter(isFirstWithItsSelector)) revoke(healed, said);
    if (!isHarmless) this.error ??= new Error(`playwright-heal: ${test.typed.hide(reason)}`);
  }
}

const isFirstWithItsSelector = ({ context }: HealedStep, index: number, steps: HealedStep[]): boolean =>
  steps.findIndex((other) => other.context.step.selector === context.step.selector) === index;

function revoke({ context, listener }: HealedStep, said: Pick<Diagnosis, 'outcome' | 'reason'>): void {
  const { step, test, key } = context;
  test.heals.revoke(step.selector, key);
  test.effects.release(context);
  const pending = test.records.withStandIn(key);
  listener.found({
    ...said,
    class: 'locator-drift',
    reasonKey: 'heal-revoked',
    by: 'rules',
    confidence: 1,
    trail: [],
    pending,
  });
}

function placeOf({ driver }: StepContext): string {
  const { documents, page } = driver.location();
  return `${documents} ${page}`;
}

/** The ref of the recorded element, if the locator as it is written finds that now. */
async function ownElementOf(context: StepContext): Promise<number | undefined> {
  const { step, driver, test, key } = context;
  if (!(await driver.count(step.selector))) return undefined;
  await test.records.unseal(context);
  const record = test.records.find(key);
  const look = await driver.look(step.selector, { unless: '' });
  if (!record || !look?.capture) return undefined;
  if ((step.purpose.visible && !look.visible) || (look.veiled && clicksTheMiddle(step))) return undefined;
  const [was] = record.targets;
  const [is] = toRecord(look.capture, test.matchSettings.testIdAttributes).targets;
  // The words of content are data, and a real element may well show other data than its stand-in.
  const isAlike = was.kind === is.kind && (was.kind === 'content' || hasSameName(was, is));
  return isAlike && sameText(surroundingsOf(was), surroundingsOf(is)) ? look.ref : undefined;
}

const surroundingsOf = ({ context: { dialog, heading, item } }: SeenElement): string =>
  [dialog, heading, item?.row && item.keys[0]].filter(Boolean).join(' ');

/** Whether a step has the same result on its own element. Only a read can be tried again. */
async function stillHolds({ context: { step }, outcome }: HealedStep): Promise<boolean> {
  if (step.mode !== 'read' || step.purpose.isHandedOver) return false;
  const again = await step.rehearse(step.selector);
  return again.ok && (step.purpose.asserts || isDeepStrictEqual(again.finish(), outcome.finish()));
}

/** For the start of a step: its failure, if an earlier step turns out to have used a stand-in. */
export async function failureFromStandIn({ test }: StepContext): Promise<Outcome | undefined> {
  const error = await test.earlyHeals.check();
  const finish = (): never => {
    throw error;
  };
  return error && { ok: false, type: 'other', message: error.message, mayHaveActed: false, finish };
}
