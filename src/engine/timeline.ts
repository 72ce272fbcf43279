import type { Driver } from '../driver/driver.js';
import type { Outline, PageEvent, SentRequest } from '../driver/outline.js';
import { type Action, type Exchange, type LogEntry, type Observed, observe } from '../effects/observe.js';
import { type Call, readRequest } from '../effects/read-request.js';
import type { RecordKey } from '../events/memory-entry.js';
import { hash, quoted } from '../portable/text.js';
import { frameOf } from './detector.js';
import { LOOK_MS, now, today, within } from './pause.js';
import { isRunData } from './privacy/hidden-keys.js';
import type { Step, StepContext } from './step.js';

const MOST_EVENTS = 20_000; // Of one test. A page that asks or throws in a loop must not fill the memory.

const GESTURES: [RegExp, string][] = [
  [/^(click|dblclick|doubleClick|tap|longPress)$/, 'the click on'],
  [/^(fill|type|pressSequentially|sendKeys|setValue|addValue)$/, 'typing into'],
  [/^press$/, 'the key press in'],
  [/^select(Option|By\w+)$/, 'the choice in'],
  [/^(check|uncheck|setChecked)$/, 'the switching of'],
];

/** What one test has done, and what its pages did next. */
export class Timeline {
  /** The latest action has an element, and its page has not been outlined for it since. */
  isUnseen = false;
  private readonly log: LogEntry[] = [];
  private readonly actions: Action[] = [];
  private readonly told = new Set<unknown>();
  private readonly underWay = new Map<unknown, Exchange>();
  /** Where the latest action was. The selector is empty for one in a top document. */
  private place: { driver: Driver; selector: string } | undefined;
  /** A remedy is at work, so what the page does is not the test's effect. */
  private isRemedying = false;

  observe(): Observed[] {
    return observe(this.log);
  }

  /** How many actions have passed. */
  get length(): number {
    return this.actions.filter(({ passedAt }) => passedAt !== undefined).length;
  }

  /** The latest action that has passed. */
  get latest(): Action | undefined {
    return this.actions.findLast(({ passedAt }) => passedAt !== undefined);
  }

  /** The latest action, whether or not it has passed, is a `goto`. */
  get isLoading(): boolean {
    return this.actions.at(-1)?.isLoad === true;
  }

  get latestBeganAt(): number {
    const { latest } = this;
    return this.log.findLast((entry) => entry.type === 'action' && entry.action === latest)?.at ?? 0;
  }

  get driver(): Driver | undefined {
    return this.place?.driver;
  }

  note(event: PageEvent): void {
    if (this.log.length === 0 || this.log.length >= MOST_EVENTS) return;
    const stamp = { at: now(), isOurs: this.isRemedying };
    if (event.type === 'request') {
      // BiDi may tell of a request's start twice.
      if (this.told.size === this.told.add(event.id).size) return;
      const exchange = toExchange(event.request, stamp.at);
      this.underWay.set(event.id, exchange);
      this.log.push({ ...stamp, type: 'request', exchange });
    } else if (event.type === 'answer') {
      const exchange = this.underWay.get(event.id);
      this.underWay.delete(event.id);
      // One that was called off has never been seen to its end.
      if (exchange && event.status === undefined) exchange.calledOffAt = stamp.at;
      if (!exchange || event.status === undefined) return;
      exchange.answeredAt = stamp.at;
      this.log.push({ ...stamp, type: 'answer', exchange, status: event.status });
    } else this.log.push({ ...stamp, ...event });
  }

  dataRequests(): Exchange[] {
    return this.log.flatMap((entry) => (entry.type === 'request' && isForData(entry.exchange) ? entry.exchange : []));
  }

  isUnderWay(exchange: Exchange): boolean {
    return [...this.underWay.values()].includes(exchange);
  }

  /** Takes in what a driver has seen. Gives the last outline that was made for an action. */
  take(driver: Driver): Outline | undefined {
    const outlines = driver.effects?.take() ?? [];
    for (const outline of outlines) this.log.push({ type: 'outline', outline, at: now(), isOurs: this.isRemedying });
    return outlines.findLast(({ target }) => target);
  }

  /** The same, but gives the last outline of any kind. */
  takeLast(driver: Driver): Outline | undefined {
    this.take(driver);
    const last = this.log.at(-1);
    return last?.type === 'outline' ? last.outline : undefined;
  }

  /** Has the page of the latest action outlined. */
  async look({ isWhole }: { isWhole: boolean }): Promise<void> {
    const { place } = this;
    this.isUnseen = false;
    if (!place?.driver.effects || place.driver.isClosed()) return;
    await within(LOOK_MS, place.driver.effects.read(place.selector ? frameOf(place) : [], { isWhole }));
    this.take(place.driver);
  }

  /** Before the test leaves a page or ends. An action with an element needs none, since the look at that is one. */
  async lookLast(): Promise<void> {
    if (this.isUnseen) await this.look({ isWhole: false });
  }

  /** An action is being dispatched with this selector. It counts once it has passed. */
  begin(context: StepContext, selector: string, opening: Outline | undefined): Action {
    const { step, driver } = context;
    const isLoad = step.mode === 'navigate';
    const isWatched = driver.effects?.isWatching?.();
    const action: Action = {
      ...{ opening, name: nameOfAction(context), passedAt: undefined },
      get title(): string {
        return titleOf(context, opening);
      },
      isLoad: isLoad || undefined,
      isClick: step.act === 'click' || step.act === 'enter',
      lacksRequests: !driver.effects?.seesRequests() || undefined,
      ...(isWatched !== undefined && (isWatched ? { watchedOn: today() } : { isUnwatched: true })),
    };
    this.log.push({ type: 'action', action, at: now() });
    this.actions.push(action);
    this.place = { driver, selector: opening?.isTop ? '' : selector };
    this.isUnseen = !isLoad;
    return action;
  }

  /** We have held the test up since then. */
  noteDelay(since: number): void {
    const action = this.actions.findLast(({ passedAt }) => passedAt !== undefined && passedAt <= since);
    if (action) action.delayedFrom ??= since;
  }

  /** Runs a remedy that changes the page. */
  async asOurs<Result>(remedy: () => Promise<Result>): Promise<Result> {
    await this.look({ isWhole: false });
    this.isRemedying = true;
    try {
      return await remedy();
    } finally {
      await this.look({ isWhole: false });
      this.isRemedying = false;
    }
  }

  /** What the page does next is the effect of the latest action, which a step of ours is about to finish. */
  prolongAction(): void {
    this.excuseShown(this.latestBeganAt);
    if (this.latest) Object.assign(this.latest, { passedAt: now(), delayedFrom: undefined });
  }

  /** A step of ours has answered this question of the browser's. */
  excuseQuestion(text: string): void {
    for (const entry of this.log) if (entry.type === 'prompt' && entry.message.startsWith(text)) entry.isOurs = true;
  }

  /** A try has been given up, so the requests and errors that came of it are nobody's. */
  forgetSince(time: number): void {
    const kept = this.log.filter(({ type, at }) => at < time || type === 'action' || type === 'outline');
    this.log.splice(0, this.log.length, ...kept);
  }

  /** A remedy has dealt with what the page has shown since the latest action, such as a layer or a form's complaints. */
  excuseShown(since: number = this.latest?.passedAt ?? 0): void {
    for (const entry of this.log) if (entry.type === 'outline' && entry.at >= since) entry.isOurs = true;
  }
}

/** A `fetch` or an XHR. */
export const isForData = ({ type }: { type: string }): boolean => type !== 'document' && type !== 'script';

/** It is read only when it is asked about, which a script that has loaded never is. */
function toExchange(request: SentRequest, sentAt: number): Exchange {
  let calls: Call[] | undefined;
  return {
    type: request.type,
    sentAt,
    // Long numbers in a query are mostly there to defeat caches.
    identity: `${request.method} ${request.url.replace(/(?<==)[\d.]{9,}/g, '')}`,
    get calls(): Call[] {
      calls ??= readRequest(request);
      return calls;
    },
  };
}

/** The same in every run, also where the selector holds a timestamp or a code. */
export function nameOfAction({ step, key }: { step: Pick<Step, 'action' | 'mode'>; key: RecordKey }): string {
  const selector =
    step.mode === 'navigate' ? '' : key.selector.replace(/\w+/g, (word) => (isRunData(word) ? '?' : word));
  return hash(`${step.action} ${selector}`);
}

function titleOf({ step, driver }: StepContext, opening: Outline | undefined): string {
  if (step.mode === 'navigate') return 'opening the page';
  const [, gesture = `the ${step.action} of`] = GESTURES.find(([actions]) => actions.test(step.action)) ?? [];
  const words = opening?.target?.words;
  return `${gesture} ${words ? quoted(words) : driver.dialect.toCode(step.selector)}`;
}
