import type { Exchange } from '../effects/observe.js';
import type { Hide } from '../effects/to-baseline.js';
import type { SourceLocation } from '../events/link.js';
import type { StepTimes, TimedRequest, TimedStep } from '../events/step-times.js';
import { hash } from '../portable/text.js';
import { isSender } from '../races/is-sender.js';
import { now } from './pause.js';
import type { Outcome, Step } from './step.js';
import type { Timeline } from './timeline.js';

const MOST_STEPS = 2000; // Of one test. The times of later ones are not known.

export interface StepStart extends Pick<TimedStep, 'kind' | 'action'> {
  /** A digest of its action and selector. */
  name: string;
  /** Its locator and its frames. They take time to work out, so a green run never asks. */
  describe(): { locator: string; stack: SourceLocation[] };
}

export interface LoggedStep extends StepStart, Pick<TimedStep, 'id' | 'calledAt' | 'endedAt' | 'heldMs'> {
  /** It has none while it waits for its element. */
  beganAt?: number;
  isUnderWay: boolean;
}

/** A step by its name, and the number of earlier ones that have it. */
export interface NthStep {
  name: string;
  earlier: number;
}

/** When each step of a test ran, beside the app's requests. */
export class StepLog {
  readonly steps: LoggedStep[] = [];
  /** When a step last began or ended. */
  changedAt: number = now();
  private endedAt: number | undefined;
  private readonly counts = new Map<string, number>();
  /** By name: the reads and checks since the last action. */
  private readonly looks = new Map<string, LoggedStep>();

  constructor(
    private readonly timeline: Timeline,
    private readonly hide: Hide,
  ) {}

  /** A read that is repeated with no action between, as by `expect.poll`, is one step that waits. */
  add(start: StepStart): LoggedStep {
    const { name, kind } = start;
    this.changedAt = now();
    if (isSender(kind)) this.looks.clear();
    const repeated = this.looks.get(name);
    if (repeated) return Object.assign(repeated, { kind: 'check', isUnderWay: true, endedAt: undefined });
    const count = this.counts.get(name) ?? 0;
    const step: LoggedStep = { ...start, id: idOf({ name, earlier: count }), calledAt: now(), isUnderWay: true };
    if (this.steps.length >= MOST_STEPS) return step;
    this.counts.set(name, count + 1);
    this.steps.push(step);
    if (!isSender(kind)) this.looks.set(name, step);
    return step;
  }

  /** We have kept the latest step back since then. */
  noteHeld(since: number): void {
    const step = this.steps.at(-1);
    if (step) step.heldMs = now() - since;
  }

  begin(step: LoggedStep): void {
    step.beganAt ??= now();
  }

  /** A step that has failed at once on too many matches has not waited, and took the page as it was. */
  end(step: LoggedStep, ending: 'passed' | 'ambiguous' | 'failed'): void {
    this.changedAt = now();
    step.isUnderWay = false;
    step.endedAt = ending === 'failed' ? undefined : now();
    if (ending === 'ambiguous' && step.kind === 'check') step.kind = 'read';
  }

  /** A step's own `perform`, with its times noted. Our looks before and after it do not count. */
  timed(step: LoggedStep, perform: Step['perform']): Step['perform'] {
    let latest: Promise<Outcome> | undefined;
    return async (selector, timeout) => {
      this.begin(step);
      const own = perform(selector, timeout);
      latest = own;
      const outcome = await own;
      if (latest === own) this.end(step, outcome.ok ? 'passed' : outcome.type === 'ambiguous' ? 'ambiguous' : 'failed');
      return outcome;
    };
  }

  /** The test's body has ended. */
  close(): void {
    this.endedAt ??= now();
  }

  requests(): TimedRequest[] {
    const byId = new Map(
      this.timeline
        .dataRequests()
        .flatMap((sent) => this.identify(sent))
        .map((it) => [it.id, it]),
    );
    return [...byId.values()];
  }

  /** Enough to tell the order of steps and answers. */
  bareTimes(): StepTimes {
    const steps = this.steps.map(({ id, kind, action, calledAt, beganAt = calledAt, endedAt, heldMs }) => {
      return { id, kind, action, calledAt, beganAt, endedAt, heldMs, locator: '', stack: [] };
    });
    return { steps, requests: this.requests(), endedAt: this.endedAt ?? now() };
  }

  /** With each step's locator and frames. */
  times(wrong?: NthStep): StepTimes {
    const { steps, ...rest } = this.bareTimes();
    const described = steps.map((step, at) => ({
      ...step,
      ...this.steps[at]?.describe(),
      wentWrong: (wrong && step.id === idOf(wrong)) || undefined,
    }));
    return { ...rest, steps: described };
  }

  private identify({ calls, identity, sentAt, answeredAt, calledOffAt }: Exchange): TimedRequest[] {
    const sender = this.steps.findLast(
      ({ kind, beganAt }) => isSender(kind) && beganAt !== undefined && beganAt <= sentAt,
    );
    const [call] = calls;
    if (!sender || !call) return [];
    const line = this.hide(call.line, 'address');
    const [path = '', query] = identity.split('?');
    const ending = `${path.endsWith('/') ? '/' : ''}${query === undefined ? '' : '?'}` as const;
    const { isWrite } = call;
    return [{ id: hash(`${sender.id} ${line}`), line, isWrite, sender: sender.id, ending, answeredAt, calledOffAt }];
  }
}

const idOf = ({ name, earlier }: NthStep): string => `${name}-${earlier}`;
