import type { Situation } from '../../engine/detector.js';
import { type Candidate, objectionTo } from '../../match/candidate.js';
import { describeContext, type SeenElement, titleOf } from '../../match/element-record.js';
import type { Reason } from '../../reasons/reason.js';
import { asTouched, type Relocation, relocate, withSelectors } from '../relocate.js';
import { isNewlyDestructive } from './is-newly-destructive.js';

const MODEL_CONFIDENCE = 0.6; // A model's heal is never surer than this.

/** Rule "model's choice": one reading of a page on which the rules could not settle a step, and what may be chosen there. */
export class OpenChoice {
  /** Gives `undefined` unless the step wants one element, finds none, and is on the right page. */
  static async of(situation: Situation): Promise<OpenChoice | undefined> {
    const { step, look, test } = situation;
    if (step.list || look.count > 0 || test.settings.disable.includes('locator-drift')) return undefined;
    const relocation = await relocate(situation).catch(() => undefined);
    if (!relocation || relocation.barred || relocation.isOfDependency || relocation.chosen) return undefined;
    return new OpenChoice(situation, relocation);
  }

  private constructor(
    readonly situation: Situation,
    readonly relocation: Relocation,
  ) {}

  /** The candidates that nothing speaks against, best first. */
  get open(): Candidate[] {
    return this.relocation.candidates.filter(({ elements: [element] }) => !this.objection(element));
  }

  candidateOf(element: SeenElement): Candidate | undefined {
    return this.relocation.candidates.find(({ elements }) => elements[0].ref === element.ref);
  }

  objection(element: SeenElement): Reason | undefined {
    const candidate = this.candidateOf(element);
    if (!candidate) return { key: 'less-alike' };
    return (
      objectionTo(candidate) ?? (isNewlyDestructive(this.situation, candidate) ? { key: 'newly-commits' } : undefined)
    );
  }

  /** The page as it is now, or why nothing may be chosen on it. An answer takes seconds, in which it may have changed. */
  async again(): Promise<OpenChoice | Reason> {
    const { driver, selector } = this.situation;
    const look = await driver.look(selector);
    if (look?.count) return { key: 'found-again' };
    const situation = look && { ...this.situation, look };
    const relocation = situation && (await relocate(situation).catch(() => undefined));
    if (!situation || !relocation || relocation.isOfDependency) return { key: 'page-unread' };
    return relocation.barred ?? new OpenChoice(situation, relocation);
  }

  /** Checks a chosen element against the page as it is now. Unless the result is `barred`, it has selectors. */
  async confirm(chosen: SeenElement, evidence: Reason[] = []): Promise<Relocation> {
    const refuse = (barred: Reason): Relocation => ({ ...this.relocation, barred });
    const now = await this.again();
    if (!(now instanceof OpenChoice)) return refuse(now);
    // A page may draw its elements anew, and the same element then has another ref.
    const alike = now.relocation.question.candidates.filter((next) => isUnchanged(next, chosen));
    const element = alike.find(({ ref }) => ref === chosen.ref) ?? alike.find(({ visible }) => visible);
    if (!element) return refuse({ key: 'changed-meanwhile' });
    const objection = now.objection(element);
    if (objection) return refuse(objection);
    const candidate = await asTouched(now.situation, now.relocation, now.candidateOf(element) as Candidate);
    const { frame, question, candidates } = now.relocation;
    const choice = { ...candidate, evidence, hasSameName: false, confidence: MODEL_CONFIDENCE };
    return withSelectors(now.situation, { frame, question, candidates, chosen: choice }, choice.elements);
  }
}

const isUnchanged = (a: SeenElement, b: SeenElement): boolean =>
  a.tag === b.tag &&
  titleOf(a) === titleOf(b) &&
  a.text === b.text &&
  a.attrs.href === b.attrs.href &&
  describeContext(a) === describeContext(b);
