import { DETECTORS } from '../detectors/index.js';
import type { Diagnosis, RemedyNote } from '../events/finding.js';
import { firstLineOf } from '../portable/first-line-of.js';
import type { Advisor } from './advisor.js';
import type { Applied, Detector, Found, Remedy } from './detector.js';
import { now, until } from './pause.js';
import { pictureOf } from './picture-of.js';
import { refusal } from './refusal.js';
import { savedCaseOf } from './saved-case.js';
import { NOTHING, type Site, type Situation, wouldPass } from './situation.js';
import type { Failure, Outcome } from './step.js';

/** What to do next with a step that failed. */
export type Next =
  { go: 'retry'; selector: string } | { go: 'finish'; outcome: Outcome } | { go: 'fail'; diagnosis: Diagnosis };

/** How long a page gets to show the effect of a remedy. */
const SETTLE_MS = 700;

/** The diagnosis and repair of one step, within its budgets. */
export class Treatment {
  /** What has worked so far. It counts as healed once the step passes. */
  readonly heals: Diagnosis[] = [];
  private readonly trail: RemedyNote[] = [];
  private spent = 0;
  private advisor: Promise<Advisor | undefined> | undefined;

  constructor(
    private readonly site: Site,
    private readonly startedAt: number,
  ) {}

  async treat(selector: string, failure: Failure, canRetarget: boolean): Promise<Next> {
    const began = now();
    const timeLeft = (): number => this.site.test.settings.stepBudget - this.spent - (now() - began);
    const observe = (): Promise<Situation> => this.situation(selector, failure, canRetarget, timeLeft);
    try {
      for (;;) {
        const next = await this.round(observe);
        if (next) return next;
      }
    } finally {
      this.spent += now() - began;
    }
  }

  async situation(
    selector: string,
    failure: Failure,
    canRetarget: boolean,
    timeLeft: () => number,
  ): Promise<Situation> {
    const { step, driver, test, key } = this.site;
    if (step.selector) await test.records.unseal(this.site);
    return {
      ...this.site,
      selector,
      failure,
      canRetarget,
      timeLeft,
      look: (selector && (await driver.probe(selector, 'look', {}))) || NOTHING,
      record: step.selector ? test.records.find(key) : undefined,
      timeoutIsRequired: (await step.callSite()).timeoutIsRequired,
      elapsed: () => now() - this.startedAt,
      advisor: () => {
        this.advisor ??= test.advisor();
        return this.advisor;
      },
    };
  }

  /** Notes a remedy that worked. Gives the selector to go on with, if it is a new one. */
  async adopt(found: Found, remedy: string, applied: Applied & { worked: true }): Promise<string | undefined> {
    const { test, step, key } = this.site;
    const { by = 'rules', confidence = 1, replacement, suggestion, comparison } = { ...found, ...applied };
    this.trail.push({ class: found.class, remedy, kind: 'automatic', result: 'worked', why: applied.did });
    this.heals.push({
      class: found.class,
      outcome: 'healed',
      by,
      confidence,
      reason: applied.did,
      replacement,
      suggestion,
      comparison,
      trail: this.trail,
      picture: found.shows === undefined ? undefined : await pictureOf(this.site, found.shows),
      savedCase: replacement && (await savedCaseOf(this.site, replacement.selector)),
      remember: applied.heal && test.heals.add(step.selector, key, applied.heal, by),
    });
    return applied.heal?.alternatives[0]?.selector;
  }

  /** Asks each detector in turn. Gives `undefined` when a remedy worked but the step has some further trouble. */
  private async round(observe: () => Promise<Situation>): Promise<Next | undefined> {
    let situation = await observe();
    const standing: Found[] = [];
    for (const detector of DETECTORS) {
      const found = await this.detect(detector, situation);
      if (!found) continue;
      if (found.withheld) this.skip(found, found.withheld.remedy, found.withheld.why);
      let isMoot = false;
      for (const remedy of this.ordered(found.remedies)) {
        const barred = this.barrier(found, remedy, situation);
        if (barred) {
          this.skip(found, remedy.name, barred);
          found.withheld ??= { remedy: remedy.name, why: barred };
          isMoot = remedy.tentative === true;
          if (barred === OBSERVING && !isMoot) return { go: 'fail', diagnosis: await this.proposal(found, remedy) };
          continue;
        }
        const applied = await remedy
          .apply()
          .catch((error: unknown): Applied => ({ worked: false, why: firstLineOf(error) }));
        if (applied.worked) return this.follow(found, remedy, applied, situation);
        this.trail.push({
          class: found.class,
          remedy: remedy.name,
          kind: 'automatic',
          result: 'failed',
          why: applied.why,
        });
        found.withheld = { remedy: remedy.name, why: applied.why };
        isMoot = applied.moot === true;
        situation = await observe();
      }
      if (!isMoot) standing.push(found);
    }
    return { go: 'fail', diagnosis: await refusal(situation, standing, this.trail) };
  }

  private async follow(
    found: Found,
    remedy: Remedy,
    applied: Applied & { worked: true },
    situation: Situation,
  ): Promise<Next | undefined> {
    const selector = await this.adopt(found, remedy.name, applied);
    this.site.test.breaker.note('up');
    if (applied.outcome) return { go: 'finish', outcome: applied.outcome };
    if (selector) return { go: 'retry', selector };
    const isThrough = async (): Promise<boolean> => situation.step.isDone() || wouldPass(situation);
    return (await until(SETTLE_MS, isThrough)) ? { go: 'retry', selector: situation.selector } : undefined;
  }

  private async detect(detector: Detector, situation: Situation): Promise<Found | undefined> {
    try {
      const detection = await detector.detect(situation);
      return detection && { ...detection, class: detector.class };
    } catch (error) {
      this.site.test.degraded(`${detector.class} detector`, error);
      return undefined;
    }
  }

  /** Where several remedies apply and each has a history, the one that has worked most often goes first. */
  private ordered(remedies: Remedy[]): Remedy[] {
    const rateOf = (remedy: Remedy): number | undefined => this.site.test.recall.successRateOf(remedy.name);
    if (remedies.length < 2 || remedies.some((remedy) => rateOf(remedy) === undefined)) return remedies;
    return remedies.toSorted((a, b) => (rateOf(b) ?? 0) - (rateOf(a) ?? 0));
  }

  private barrier(found: Found, remedy: Remedy, { failure, timeLeft }: Situation): string | undefined {
    const { settings, breaker } = this.site.test;
    if (failure.mayHaveActed) return 'the action may already have happened, and is never dispatched twice';
    if (settings.disable.includes(found.class)) return `${found.class} is listed in the option disable`;
    if (settings.mode === 'observe') return OBSERVING;
    if (this.heals.length >= settings.attempts)
      return `the step has had its ${settings.attempts} remedies (the option attempts)`;
    if (!this.site.test.mayHeal(this.site.key))
      return `the test has had its ${settings.maxHeals} heals (the option maxHeals)`;
    if (timeLeft() <= 0) return `the step has used its ${settings.stepBudget} ms (the option stepBudget)`;
    if (remedy.waits && !breaker.allows())
      return `${settings.breaker} steps in a row found the app down, so the circuit breaker is open`;
    return undefined;
  }

  private skip(found: Found, remedy: string, why: string): void {
    const kind = found.replacement || found.suggestion || why === OBSERVING ? 'suggested' : 'diagnostic';
    this.trail.push({ class: found.class, remedy, kind, result: 'skipped', why });
  }

  private async proposal(found: Found, remedy: Remedy): Promise<Diagnosis> {
    const { by = 'rules', confidence = 1, replacement, suggestion, comparison } = found;
    const reason = `${found.problem} With healing on, the remedy would be to ${remedy.plan}.`;
    const picture = await pictureOf(this.site, found.shows);
    return {
      class: found.class,
      outcome: 'proposed',
      by,
      confidence,
      reason,
      replacement,
      suggestion,
      comparison,
      picture,
      trail: this.trail,
    };
  }
}

const OBSERVING = 'the mode is observe';
