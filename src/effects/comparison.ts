import type { Outline } from '../driver/outline.js';
import type { Reason } from '../reasons/reason.js';
import { type Baseline, type Effect, type Fact, type FactKind, factsOf, nearby } from './effect.js';
import { hasLapsed, haveAlwaysCome } from './learn.js';
import { closingOf, type Noticed, type Observed } from './observe.js';
import { digestOfLine, type Hide } from './to-baseline.js';

/** How an action has left its baseline. `different` makes a heal a proposal, and `worse` a refusal. */
export interface Difference {
  answer: 'different' | 'worse';
  reason: Reason;
  /** Something is missing that may just be late. */
  mayPass?: boolean;
  /** A recorded request, address or text has given way to another. */
  swap?: Swap | undefined;
}

export interface Swap {
  of: 'request' | 'address' | 'text';
  before: string;
  now: string;
}

export const swapOf = (of: Swap['of'], before: string | undefined, now: string): Swap | undefined =>
  before === undefined ? undefined : { of, before, now };

export type Check = (comparison: Comparison) => Difference | undefined;

/** Whether a text of this run means what a recorded one did. */
export type Same = (before: string, now: string) => boolean;

/** A run beside its test's baseline. */
export interface Runs {
  baseline: Baseline;
  run: Observed[];
  /** For each action of the run, its place in the baseline. */
  places: (number | undefined)[];
  hide: Hide;
  /** For the recorded words of this test's healed elements, the words that they have now. */
  rewordings: Map<string, string>;
}

/** One action of a run beside the same action of the baseline. */
export class Comparison {
  readonly now: Observed;
  readonly before: Effect;
  /** The action, in words. */
  readonly step: string;
  private readonly place: number;

  constructor(
    readonly runs: Runs,
    readonly index: number,
  ) {
    this.now = runs.run[index] as Observed;
    this.place = runs.places[index] as number;
    this.before = runs.baseline[this.place] as Effect;
    this.step = this.now.action.title;
  }

  /** The page at the last look, if both runs saw it after the action. */
  get page(): Outline | undefined {
    return this.before.lacksPage ? undefined : closingOf(this.now);
  }

  /** Every line of that page's text, if it has been read since the action. */
  get lines(): string[] | undefined {
    const { page } = this;
    const since = this.runs.run.slice(this.index);
    // The screens of a native app are all one document.
    const left = since.findIndex((observed, at) => at > 0 && factsOf(observed, 'screen').length > 0);
    const later = since.slice(0, left < 0 ? undefined : left).flatMap(({ outlines }) => outlines.slice(1));
    const whole = (outline: Outline): boolean => outline.lines !== undefined && outline.document === page?.document;
    return (this.now.outlines.slice(1).findLast(whole) ?? later.find(whole))?.lines;
  }

  /** Whether both runs saw requests alike. */
  get seesRequests(): boolean {
    return Boolean(this.before.lacksRequests) === Boolean(this.now.action.lacksRequests);
  }

  /** Lines of this run, in the form that the baseline holds them in. */
  digestsOf(lines: string[] = []): Set<string> {
    return new Set(lines.map((line) => digestOfLine(line, this.runs.hide)));
  }

  /** The facts that every green run had after this action. */
  expected(kind: FactKind): Fact[] {
    return factsOf(this.before, kind).filter(({ runs }) => !runs);
  }

  /** An expected fact that has not come. Of facts that have taken each other's place, one must come. */
  missing(kind: FactKind, hasCome: (fact: Fact) => boolean): Fact | undefined {
    const varying = factsOf(this.before, kind).filter(({ runs }) => runs);
    const isOneDue = varying.length > 0 && haveAlwaysCome(varying) && !varying.some(hasCome);
    const hasAnother = this.varies(kind) && factsOf(this.now, kind).length > 0;
    const latest = isOneDue && !hasAnother ? varying.find((fact) => !hasLapsed(fact)) : undefined;
    return this.expected(kind).find((fact) => !hasCome(fact)) ?? latest;
  }

  /** Whether this run has had a fact, here or a little early or late. That of another action does not count. */
  hasHad(kinds: FactKind[], isIt: (now: string) => boolean, same: Fact): boolean {
    const { run, baseline, places } = this.runs;
    return nearby([...run.entries()], this.index).some(([at, observed]) => {
      const count = factsOf(observed, ...kinds).filter(({ text }) => isIt(text)).length;
      const recorded = baseline[places[at] ?? -1]?.facts ?? [];
      const isItsOwn = recorded.some(({ kind, text, runs }) => kind === same.kind && text === same.text && !runs);
      return count > (at !== this.index && isItsOwn ? 1 : 0);
    });
  }

  /** The facts of this run that no green run had around this action, and would have had the time to see. */
  added(kind: FactKind, same: Same, knownAs: FactKind[] = [kind]): Noticed[] {
    return this.varies(kind) ? [] : this.unknown(kind, same, knownAs).filter((fact) => this.wasInTime(fact));
  }

  /** The same, whenever they came. */
  unknown(kind: FactKind, same: Same, knownAs: FactKind[] = [kind]): Noticed[] {
    const known = nearby(this.runs.baseline, this.place).flatMap((effect) => factsOf(effect, ...knownAs));
    return factsOf(this.now, kind).filter(({ text, isOurs }) => !isOurs && !known.some((it) => same(it.text, text)));
  }

  /** A green run never waits for an effect, so it has not seen what comes only while we hold the test up. */
  wasInTime({ at, kind }: Noticed): boolean {
    const { passedAt = 0, delayedFrom = Number.POSITIVE_INFINITY } = this.now.action;
    const { watchedMs } = this.before;
    // It has not seen what an answer brought, but it has seen what the action did at once.
    if (watchedMs === undefined) return (kind === 'write' || kind === 'lost') && at <= passedAt;
    return at <= Math.max(delayedFrom, passedAt + watchedMs);
  }

  /** Whether green runs keep having new ones. Words may be data, but one other request or address is a new release. */
  private varies(kind: FactKind): boolean {
    const lapsed = factsOf(this.before, kind).filter(hasLapsed);
    return lapsed.length >= (/^(dialog|heading|notice)$/.test(kind) ? 1 : 2);
  }
}
