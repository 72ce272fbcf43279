import { isDeepStrictEqual } from 'node:util';
import { activityOf, errorsOf } from '../driver/activity.js';
import type { RequestNote } from '../driver/capabilities.js';
import { isUsual } from '../effects/checks/faults.js';
import type { Runs } from '../effects/comparison.js';
import { type Baseline, type Effect, HIDDEN, placesIn } from '../effects/effect.js';
import { errorShape } from '../effects/error-shape.js';
import { type Departure, findDeparture } from '../effects/find-departure.js';
import { learn } from '../effects/learn.js';
import { withoutIds } from '../effects/paths.js';
import { digestOfError, type Hide, toBaseline, withLines } from '../effects/to-baseline.js';
import type { BaselineEntry, MemoryReader } from '../events/memory-entry.js';
import type { AnswerOrder, StepTimes } from '../events/step-times.js';
import { answerOrder } from '../races/answer-order.js';
import type { KnownHeals } from './known-heals.js';
import { withMarkersAs } from './privacy/markers.js';
import type { TypedValues } from './privacy/typed-values.js';
import type { StepContext } from './step.js';
import { nameOfAction, type Timeline } from './timeline.js';

/** One test's baseline, beside this run of it. */
export class TestBaseline {
  private stored: { baseline: Baseline | undefined } | undefined;
  private hidden = { values: 0, texts: new Map<string, string>() };
  private noise: { logged: string[]; failed: string[] } = { logged: [], failed: [] };

  constructor(
    private readonly timeline: Timeline,
    private readonly memoryReader: MemoryReader,
    private readonly typed: TypedValues,
    private readonly heals: KnownHeals,
    private readonly owner: Omit<BaselineEntry, 'body'>,
  ) {}

  /** It is empty if no green run has recorded one. */
  get effects(): Baseline {
    this.stored ??= { baseline: JSON.parse(this.memoryReader.baselineOf(this.owner) ?? 'null') ?? undefined };
    return this.stored.baseline ?? [];
  }

  get order(): AnswerOrder | undefined {
    return this.effects[0]?.order;
  }

  /** For the rest of a run of `repair`, which stores nothing. */
  amend(change: (baseline: Baseline) => Baseline): void {
    this.stored = { baseline: change(this.effects) };
  }

  runs(): Runs {
    const run = this.timeline.observe();
    const names = run.map(({ action }) => action);
    const { effects: baseline, hide } = this;
    return { baseline, run, hide, places: placesIn(baseline, names), rewordings: this.heals.rewordings() };
  }

  /** What an action that has yet to pass did on the green run. */
  effectOf(context: StepContext): Effect | undefined {
    const names = [...this.timeline.observe().map(({ action }) => action), { name: nameOfAction(context) }];
    return this.effects[placesIn(this.effects, names).at(-1) ?? -1];
  }

  /** Whether a green run had this failed request or error too, so that it is no evidence. */
  readonly isUsual = (fault: RequestNote | string): boolean => {
    const runs = { baseline: this.effects, hide: this.hide };
    if (typeof fault === 'string') return isUsual(runs, { kind: 'error', text: fault });
    const failure = { kind: 'failure', text: withoutIds(fault.line) } as const;
    return this.effects[0]?.noise?.includes(fault.shape) || isUsual(runs, failure);
  };

  /** For a diagnosis: the first action that has left its baseline. The faults of a page's load are told by other rules. */
  async firstDeparture(): Promise<Departure | undefined> {
    if (this.effects.length === 0) return undefined;
    await this.timeline.look({ isWhole: true });
    const runs = this.runs();
    const first = runs.run.findIndex(({ action }) => !action.isLoad);
    const departure = first < 0 ? undefined : findDeparture(runs, first);
    return departure && this.fitToShow(departure);
  }

  /** An error is quoted only as the driver reads it, which takes out cookies and stored tokens. */
  async fitToShow(departure: Departure): Promise<Departure> {
    const { reason } = departure;
    const { driver } = this.timeline;
    if (reason.key !== 'new-error') return departure;
    const { uncaught = [] } = driver ? await errorsOf(driver) : {};
    this.typed.noticeStored((await driver?.storage?.values()) ?? []);
    const text = uncaught.find((message) => errorShape(message) === errorShape(reason.text)) ?? '';
    return { ...departure, reason: { ...reason, text } };
  }

  /** At the end of a green test. The console is read only for a baseline that will be written. */
  async finish(): Promise<void> {
    const { timeline } = this;
    await timeline.lookLast();
    const { driver } = timeline;
    if (!driver || !this.learnt()) return;
    const { failed, pending } = activityOf(driver);
    const others = [...failed, ...pending].filter(({ essential }) => !essential);
    this.noise = { failed: others.map(({ shape }) => shape), logged: (await errorsOf(driver)).console };
  }

  /** The baseline with this run learnt, unless that has changed nothing. */
  toEntry(times: StepTimes): BaselineEntry | undefined {
    const order = times.requests.length > 0 ? answerOrder(times, this.order) : undefined;
    const learnt = this.withNoise() ?? (isDeepStrictEqual(order, this.order) ? [] : this.effects);
    const [first, ...rest] = learnt;
    return first && { ...this.owner, body: JSON.stringify([{ ...first, order }, ...rest]) };
  }

  private withNoise(): Baseline | undefined {
    const [first, ...rest] = this.learnt() ?? [];
    if (!first) return undefined;
    const logged = this.noise.logged.map((message) => digestOfError(message, this.hide));
    const noise = [...new Set([...logged, ...this.noise.failed])];
    return withLines([{ ...first, noise }, ...rest], this.timeline.observe(), this.hide);
  }

  private learnt(): Baseline | undefined {
    const run = this.timeline.observe();
    const seen = toBaseline(run, this.hide);
    const unwatched = run.findLastIndex(({ action }) => action.isUnwatched) + 1;
    return seen.length > 0 ? learn(this.effects.length > 0 ? this.effects : undefined, seen, unwatched) : undefined;
  }

  readonly hide: Hide = (text, kind) => {
    const { length: values } = this.typed.values;
    if (this.hidden.values !== values) this.hidden = { values, texts: new Map() };
    const hidden = this.hidden.texts.get(kind + text) ?? withMarkersAs(this.typed.hide(text, kind), HIDDEN);
    this.hidden.texts.set(kind + text, hidden);
    return hidden;
  };
}
