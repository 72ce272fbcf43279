import type { Effect } from '../../effects/effect.js';
import { type Departure, findDeparture } from '../../effects/find-departure.js';
import { closingOf, type Observed } from '../../effects/observe.js';
import { shareShown } from '../../effects/share-shown.js';
import { isOfWords } from '../../effects/to-baseline.js';
import { awaitEffects } from '../../engine/await-effects.js';
import type { Situation } from '../../engine/detector.js';
import { until } from '../../engine/pause.js';
import type { TestContext } from '../../engine/step.js';
import type { Reason, ReasonKey } from '../../reasons/reason.js';

const ANSWER_MS = 3000; // A write may be held while the app's history is searched for its name.

/** What an action may still bring after one more step. */
const MAY_FOLLOW: ReasonKey[] = [
  'write-missing',
  'no-destination',
  'not-shown',
  'no-effect',
  'dialog-stays',
  'other-shown',
  'other-destination',
  'other-read',
];

/** The recorded effect that the test's latest action has not had. */
export class MissingEffect {
  static async of({ test, step, look }: Situation): Promise<MissingEffect | undefined> {
    const index = test.timeline.length - 1;
    const { baseline, places, run } = test.baseline.runs();
    const effect = baseline[places[index] ?? -1];
    if (!effect) return undefined;
    // A step that is in trouble has given the page its time already.
    const departure = await (step.action === 'effect' ? awaited(test, index) : asItIs(test, index));
    const isElementMissing = step.selector !== '' && look.count === 0 && effect.came?.some(isOfWords);
    const title = (run[index] as Observed).action.title;
    const reason = departure?.reason ?? (isElementMissing ? ({ key: 'no-effect', step: title } as const) : undefined);
    if (!reason || !MAY_FOLLOW.includes(reason.key)) return undefined;
    const isOnlyText = !departure || ('now' in reason && 'recorded' in reason && reason.recorded === undefined);
    const missing = new MissingEffect(test, index, effect, reason, isOnlyText);
    if (departure && /^(write-missing|no-effect)$/.test(reason.key)) return missing;
    // With most of its recorded text, this is the recorded page or dialog in other words.
    return (missing.share ?? Number(isOnlyText)) <= 0.5 ? missing : undefined;
  }

  private constructor(
    private readonly test: TestContext,
    private readonly index: number,
    readonly effect: Effect,
    readonly reason: Reason,
    /** Only the page's text can tell whether anything is missing. */
    private readonly isOnlyText: boolean,
  ) {}

  /** Waits a while for it. If it stays away, what was sent in its place has been answered or stopped by then. */
  async follows(): Promise<boolean> {
    const { timeline } = this.test;
    if (!(await awaited(this.test, this.index)) && (!this.isOnlyText || (this.share ?? 0) > 0.5)) return true;
    const isOver = async (): Promise<boolean> =>
      !timeline.observe()[this.index]?.exchanges.some((exchange) => timeline.isUnderWay(exchange));
    await until(ANSWER_MS, isOver);
    return false;
  }

  private get share(): number | undefined {
    const { run, hide } = this.test.baseline.runs();
    const lines = closingOf(run[this.index] as Observed)?.lines;
    return lines && shareShown(this.effect, lines, hide);
  }
}

const awaited = (test: TestContext, index: number): Promise<Departure | undefined> =>
  awaitEffects(test, { from: index, judged: index, isLast: false });

async function asItIs({ timeline, baseline }: TestContext, index: number): Promise<Departure | undefined> {
  await timeline.look({ isWhole: true });
  return findDeparture(baseline.runs(), index, index);
}
