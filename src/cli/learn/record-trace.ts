import { activityOf } from '../../driver/activity.js';
import type { Look } from '../../driver/look.js';
import { within } from '../../engine/pause.js';
import type { SharedValues } from '../../engine/privacy/shared-values.js';
import { isOnWrongPage, lookAtParts } from '../../engine/record.js';
import { Records, testKeyOf } from '../../engine/records.js';
import type { MemoryReader, RecordEntry, RecordKey, SkeletonEntry } from '../../events/memory-entry.js';
import { ExplainedError } from '../../portable/errors.js';
import { activityAt, type PageState } from './activity-at.js';
import { asWritten } from './as-written.js';
import { findElement, type View } from './find-element.js';
import type { KnownTest } from './identify-test.js';
import { type Input, inputAfter } from './input-after.js';
import { noteTyped } from './note-typed.js';
import { type FrameState, type Moment, mainOf, type Trace, type TracedCall } from './read-trace.js';
import type { ReplayPage } from './replay-page.js';
import { type TracedStep, toSteps } from './to-steps.js';
import type { Snapshot } from './trace-events.js';

const STEP_MS = 60_000; // To rebuild and read the snapshots of one step on a slow machine.

export interface Recorded {
  records: RecordEntry[];
  skeletons: SkeletonEntry[];
  /** Steps that passed, but whose element no snapshot shows. */
  unseen: number;
}

interface Setting {
  trace: Trace;
  test: KnownTest;
  /** The selectors that get no record. */
  doubted: Set<string>;
  /** The calls whose selectors `locateOnlyVisible` has added to. */
  restricted: Set<TracedCall>;
  /** What all the traces have typed. */
  shared: SharedValues;
  replayPage: ReplayPage;
  memoryReader: MemoryReader;
}

/** Goes through the calls of a passed test as a green run would, with snapshots for its pages. */
export const recordTrace = (setting: Setting): Promise<Recorded> => new Replay(setting).run();

class Replay {
  private readonly noteTyped: (call: TracedCall) => void;
  private readonly records: Records;
  private readonly inputs = new Map<string, Input>();
  /** The main frame's latest snapshot. */
  private latest: Snapshot | undefined;
  private actedAt = 0;
  private unseen = 0;

  constructor(private readonly setting: Setting) {
    const { project, titlePath } = setting.test;
    const owner = { project: project.name, test: testKeyOf(titlePath) };
    const matchSettings = { testIdAttributes: project.testIdAttributes, healsRewording: false };
    const { typed, note } = noteTyped(setting.test, setting.shared);
    this.noteTyped = note;
    this.records = new Records(setting.memoryReader, typed, matchSettings, owner);
  }

  async run(): Promise<Recorded> {
    for (const call of this.setting.trace.calls) {
      this.noteTyped(call);
      const mains = call.moments.flatMap((moment) => mainOf(moment)?.snapshot ?? []);
      const [start = this.latest] = mains;
      const steps = toSteps(call);
      const leadsOn = call.method === 'goto' || steps.some(({ mode }) => mode === 'act');
      if (leadsOn) this.actedAt = call.startTime;
      for (const step of steps) if (start) await this.take(step, call, start);
      if (leadsOn && call.passedAt !== undefined)
        this.records.navigation.notePassed({ url: call.params.url, mode: 'act' });
      this.latest = mains.at(-1) ?? this.latest;
      if (start) this.inputs.set(start.pageId, inputAfter(call, this.inputOn(start)));
    }
    return { records: this.records.made.take(), skeletons: this.records.made.skeletons.take(), unseen: this.unseen };
  }

  private async take(step: TracedStep, call: TracedCall, start: Snapshot): Promise<void> {
    const { activity } = this.stateAt(start);
    // A step that failed, and was caught, still counts as a use of its selector.
    const key = this.records.nextKey(this.written(step.selector, call), {
      location: () => activity,
      seesOnlyVisible: false,
    });
    const isWanted = this.records.fingerprintOf(key) !== undefined && !this.setting.doubted.has(key.selector);
    if (call.passedAt === undefined || !isWanted) return;
    const isDone = await within(
      STEP_MS,
      this.record(step, call, key).then(() => true),
    );
    if (!isDone) throw new ExplainedError(`a snapshot in it was not read within ${STEP_MS / 1000} s`);
  }

  private async record(step: TracedStep, call: TracedCall, key: RecordKey): Promise<void> {
    const { records, setting } = this;
    const view = (moment: Moment): View => {
      const { snapshot } = mainOf(moment) as FrameState;
      return { moment, state: this.stateAt(snapshot), input: this.inputOn(snapshot) };
    };
    const sight = await findElement(step, call, { ...setting, view });
    if (!sight && step.mode !== 'absence') this.unseen++;
    if (!sight || (await isOnWrongPage(sight.driver, records, key, sight.page))) return;
    const { driver, look, waitedMs } = sight;
    const add = async (own: RecordKey, selector: string, seen: { look: Look; waitedMs: number }): Promise<void> => {
      await driver.readdress(selector, seen.look);
      records.made.add(await records.made.toEntry(own, { ...seen, activity: activityOf(driver) }, driver));
    };
    const parts = await lookAtParts(driver, step.selector, look);
    await add(key, step.selector, { look, waitedMs });
    for (const { selector, look: part } of parts)
      await add(records.partKey(key, this.written(selector, call)), selector, { look: part, waitedMs: 0 });
  }

  private stateAt(main: Snapshot): PageState {
    return activityAt(this.setting.trace, main, this.actedAt);
  }

  private inputOn({ pageId }: Snapshot): Input {
    return this.inputs.get(pageId) ?? { points: [] };
  }

  private written(selector: string, call: TracedCall): string {
    return this.setting.restricted.has(call) ? asWritten(selector) : selector;
  }
}
