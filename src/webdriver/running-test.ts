import { AsyncLocalStorage } from 'node:async_hooks';
import { devNull } from 'node:os';
import { join } from 'node:path';
import type { Settings } from '../config/schema.js';
import type { Step, StepContext, StepListener, TestClock, TestContext } from '../engine/step.js';
import { safely } from '../engine/step.js';
import { nameOfAction } from '../engine/timeline.js';
import type { Diagnosis } from '../events/finding.js';
import type { StepKind } from '../events/step-times.js';
import { RUN_VARIABLE } from '../events/test-report.js';
import type { Dialect } from '../selector/locator.js';
import { Attempt } from '../worker/attempt.js';
import type { Origin } from '../worker/outbox.js';
import { parseStack } from '../worker/stack.js';
import { Worker } from '../worker/worker.js';
import { type CallStack, isUsers } from './call-site.js';
import type { DriverHost, StepDriver } from './driver/step-driver.js';
import { place } from './place.js';
import type { CallContext } from './steps/call-context.js';

const NO_BIDI = 'The session has no WebDriver BiDi, so requests under way and the errors of the page were not seen.';

export interface Identity {
  id: string;
  /** Its file and titles. */
  titlePath: string[];
  clock: TestClock;
  isRetry: boolean;
  /** What the hooks around it have typed, which the page may still show. */
  typed: string[];
  /** For a runner that may start the body again, unseen: how often it has. */
  retries?(): number;
}

let worker: Worker | undefined;

/** It is made on first use, by when the run has named its folder. */
export function theWorker(): Worker {
  const folder = process.env[RUN_VARIABLE];
  worker ??= new Worker(place.root ?? process.cwd(), folder ? join(folder, 'ledger.jsonl') : devNull, (reason) =>
    RunningTest.current()?.degraded('memory', reason),
  );
  return worker;
}

/** One attempt of a test, or the hooks of one suite. It has the options of the first driver that it uses. */
export class RunningTest {
  /** A test that has timed out goes on running beside the next, and its steps must not count as that one's. */
  private static readonly around = new AsyncLocalStorage<RunningTest>();
  /** For a runner that only tells when a test starts and ends. */
  static marked: RunningTest | undefined;

  readonly batches: string[] = [];
  /** The batches of each earlier start of its body, which has failed. */
  readonly earlier: string[][] = [];
  lacksBidi = false;
  hasEnded = false;
  /** The error of an assertion that has not thrown, and so is unknown to Mocha. */
  softFailure: unknown;
  private attempt: Attempt | undefined;
  private readonly drivers = new Map<object, StepDriver>();
  private readonly ifFailed: (() => void)[] = [];

  constructor(private readonly identity: Identity) {}

  static current(): RunningTest | undefined {
    const test = RunningTest.around.getStore() ?? RunningTest.marked;
    return test?.hasEnded ? undefined : test;
  }

  get isOptedOut(): boolean {
    return this.identity.titlePath.slice(1).some((title) => /(^|\s)@no-heal(\s|$)/.test(title));
  }

  get typed(): string[] {
    return this.attempt?.context.typed.values ?? [];
  }

  run<Result>(body: () => Result): Result {
    return RunningTest.around.run(this, body);
  }

  /** Its first step says which options and dialect it has. */
  contextWith(settings: Settings, dialect: Dialect): TestContext {
    const { typed, retries, ...identity } = this.identity;
    if (this.attempt && (retries?.() ?? 0) > this.earlier.length) this.startAgain();
    if (this.attempt) return this.attempt.context;
    const isRetry = identity.isRetry || this.earlier.length > 0 || Boolean(place.fileRetry);
    const fixed = { dialect, isRetry, project: place.project, testIdAttributes: ['data-testid'], isDebugged: false };
    const send = (batch: string): void => void this.batches.push(batch);
    this.attempt = new Attempt({ ...identity, ...fixed, isUsers, send }, settings, theWorker());
    for (const value of typed) this.attempt.context.typed.add(value);
    return this.attempt.context;
  }

  /** The one driver that it has for a session. */
  driverFor<Driver extends StepDriver>(session: object, create: (host: DriverHost) => Driver): Driver {
    const host: DriverHost = { hasEnded: () => this.hasEnded, onBroken: (error) => this.degraded('page probe', error) };
    const driver = (this.drivers.get(session) as Driver | undefined) ?? create(host);
    this.drivers.set(session, driver);
    return driver;
  }

  degraded(part: string, error: unknown): void {
    this.attempt?.context.degraded(part, error);
  }

  /** A step's own `perform`, with its times noted. */
  timed(context: StepContext, kind: StepKind, stack: CallStack): Step['perform'] {
    const { action, selector, perform } = context.step;
    const start = { name: nameOfAction(context), action, kind };
    return context.test.steps.timed(
      (this.attempt as Attempt).addStep(start, selector, () => stack.frames),
      perform,
    );
  }

  /** Passes on what comes of a step. `mayBeMeant`: the test is content with its failure, unless it fails itself. */
  listenTo({ step, key }: StepContext, { stack, definition, driver }: CallContext, mayBeMeant = false): StepListener {
    const { outbox } = this.attempt as Attempt;
    const { action, selector } = step;
    const { frames } = stack;
    const origin: Origin = {
      ...{ action, selector, frames, page: key.page },
      chain(locate) {
        const link = {
          method: definition?.method ?? action,
          selector,
          stack: locate(definition?.stack.frames ?? frames),
        };
        return step.mode === 'act' || !selector ? [] : [link];
      },
    };
    const send = ({ cause, ...diagnosis }: Diagnosis): void => {
      this.lacksBidi ||= driver.lacksBidi;
      const told = cause && {
        cause: { ...cause, evidence: [...cause.evidence, ...(driver.lacksBidi ? [NO_BIDI] : [])] },
      };
      outbox.finding({ ...diagnosis, ...told }, origin).catch((error: unknown) => this.degraded('report', error));
    };
    return {
      worked: () => outbox.noteWorked(origin),
      toError: (message) => outbox.errorAt(origin, message),
      found: (diagnosis) =>
        mayBeMeant && diagnosis.outcome === 'refused' && !diagnosis.takesBack
          ? void this.ifFailed.push(() => send(diagnosis))
          : send(diagnosis),
    };
  }

  /** For a test that has passed so far. Gives the error that it must fail with. */
  async afterPass(): Promise<Error | undefined> {
    return this.attempt?.afterPass();
  }

  /** Diagnoses what had no diagnosis, now that the test has failed with this error. */
  async explain(error: unknown): Promise<void> {
    for (const send of this.ifFailed.splice(0)) send();
    const { attempt } = this;
    if (!attempt) return;
    const { context } = attempt;
    const { message = '', stack } = Object(error) as Partial<Error>;
    await attempt.afterFailure();
    await safely(context, 'report', context.leftAlone.explain(String(message)));
    const page = context.typed.hideInAddress(context.timeline.driver?.location().page ?? '');
    const origin: Origin = { action: 'test', selector: '', page, frames: parseStack(stack), chain: () => [] };
    const awaited = /^(Waiting for URL to|Expect window to have url)/.test(message) ? 'address' : undefined;
    await safely(context, 'report', attempt.explainEnding(awaited, origin));
  }

  end(): void {
    this.hasEnded = true;
    this.attempt?.flush();
  }

  confirm(): void {
    this.attempt?.confirm();
  }

  private startAgain(): void {
    this.attempt?.flush();
    this.attempt = undefined;
    this.earlier.push(this.batches.splice(0));
    this.drivers.clear();
    this.ifFailed.length = 0;
  }
}
