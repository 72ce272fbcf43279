import type { RequestGuard } from '../driver/capabilities.js';
import type { Driver } from '../driver/driver.js';
import type { SentRequest } from '../driver/outline.js';
import { type Effect, factsOf } from '../effects/effect.js';
import { isSameRequest, pathIn } from '../effects/paths.js';
import { readRequest } from '../effects/read-request.js';
import type { Snapshot, TooLarge } from '../snapshot/snapshot.js';
import { frameOf } from './detector.js';
import { editBehind } from './meant-change.js';
import type { StepContext, StepListener, TestContext } from './step.js';

/** An action of the test that has passed. */
export interface PassedAction {
  context: StepContext;
  listener: StepListener;
  /** Its own selector, or the replacement that it went through with. */
  selector: string;
  /** Its frame right before it. */
  before: Snapshot | TooLarge | undefined;
}

/**
 * What `repair` tries in one test. Rule "proposals on trial": from the first try on, a write that the baseline did not
 * make is stopped in the browser, and ends that try.
 */
export class Tries {
  /** There is none after a `goto`. */
  latestAction: PassedAction | undefined;
  /** The latest `goto`, until an action follows it. */
  latestLoad: PassedAction | undefined;
  /** The writes that have been stopped. */
  readonly stopped: string[] = [];
  /** One of them came of the test's own steps, so it cannot pass any more. */
  hasEnded = false;
  /** We have acted on the page ourselves, so the way by which it came to its address may be ours. */
  hasExplored = false;
  /** Moves are being tried, so a waiting step is not to start any. */
  isBusy = false;
  /** While we act on the page ourselves: the effects whose writes that may make. */
  private exploring: Effect[] | undefined;
  private before: PassedAction['before'];
  private guard: RequestGuard | undefined;
  private isOver = false;

  /** Notes the page before an action, so that what the action brings up can be told. */
  async beforeAction({ step, driver, test }: StepContext, selector: string): Promise<void> {
    if (this.guard) await driver.requests?.guard(this.guard);
    const isCompared = step.act !== undefined && test.baseline.effects.length > 0;
    this.before = isCompared ? await driver.snapshot(frameOf({ driver, selector })) : undefined;
  }

  notePassed(context: StepContext, listener: StepListener, selector: string): void {
    const { step } = context;
    if (!step.act && step.mode !== 'navigate') return;
    const passed = { context, listener, selector, before: this.before };
    this.latestAction = step.act && passed;
    this.latestLoad = step.act ? undefined : passed;
  }

  /** Something is about to be tried. */
  async begin(test: TestContext, driver: Driver): Promise<void> {
    this.guard ??= this.guardFor(test);
    await driver.requests?.guard(this.guard);
  }

  /** Runs gestures of ours, which may make only the writes of these effects. */
  async explore<Result>(
    { test, driver }: StepContext,
    effects: Effect[],
    work: () => Promise<Result>,
  ): Promise<Result> {
    await this.begin(test, driver);
    this.exploring = effects;
    this.hasExplored = true;
    return work().finally(() => {
      this.exploring = undefined;
    });
  }

  /** The test's body has ended, and its hooks must be able to clean up. */
  end(): void {
    this.isOver = true;
  }

  private guardFor(test: TestContext): RequestGuard {
    const run = test.timeline.observe();
    const loads = [
      ...test.baseline.effects.filter(({ isLoad }) => isLoad),
      ...run.filter(({ action }) => action.isLoad),
    ];
    const usual = { always: writesOf(loads), ofTest: writesOf(run) };
    return async (request, isOwn) => {
      const line = this.isOver ? undefined : await this.unknownWrite(test, request, isOwn, usual);
      if (line && isOwn) {
        this.stopped.push(line);
        this.hasEnded ||= !this.exploring;
        test.timeline.note({ type: 'stopped', line });
      }
      return line === undefined;
    };
  }

  private async unknownWrite(
    test: TestContext,
    request: SentRequest,
    isOwn: boolean,
    usual: Usual,
  ): Promise<string | undefined> {
    const { exploring } = this;
    const { effects } = test.baseline;
    const writes = readRequest(request).flatMap(({ line, isWrite }) => (isWrite ? line : []));
    // No baseline holds another site's requests. Where nothing is known, the test's own steps must be trusted.
    const isKnown = isOwn && effects.some(({ lacksRequests }) => !lacksRequests);
    if (writes.length === 0 || !(isKnown || exploring)) return undefined;
    if (test.timeline.isLoading && !exploring) usual.always.push(...writes);
    const allowed = isOwn ? (exploring ?? effects) : [];
    const recorded = writesOf(allowed);
    // A link may have become a form that posts to the same address.
    const links = request.type === 'document' ? allowed.flatMap((effect) => factsOf(effect, 'read')) : [];
    const known = [
      ...recorded,
      ...usual.always,
      ...(exploring ? [] : usual.ofTest),
      ...links.map(({ text }) => `POST ${pathIn(text)}`),
    ];
    for (const line of writes.filter((write) => !known.some((other) => isSameRequest(other, write)))) {
      if (!(await isRenamed(test, recorded, line))) return line;
    }
    return undefined;
  }
}

/** The writes that no try has caused: those that a page makes as it loads, and those before the first try. */
interface Usual {
  always: string[];
  ofTest: string[];
}

const writesOf = (effects: Pick<Effect, 'facts'>[]): string[] =>
  effects.flatMap((effect) => factsOf(effect, 'write')).map(({ text }) => text);

async function isRenamed(test: TestContext, recorded: string[], now: string): Promise<boolean> {
  const [method] = now.split(' ');
  for (const before of new Set(recorded.filter((line) => line.startsWith(`${method} `)))) {
    if (await editBehind(test, { of: 'request', before, now })) return true;
  }
  return false;
}
