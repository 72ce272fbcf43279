import type { Situation } from '../../engine/detector.js';
import { areNested, describeContext, describeElement, type SeenElement, titleOf } from '../../match/element-record.js';
import { type Judged, objectionTo } from '../../match/judge.js';
import { rankFor } from '../../match/match-element.js';
import { spoiltOriginal, standsInForOneNotAsAsked } from '../../match/spoilt-original.js';
import type { Match } from '../../match/verdict.js';
import type { Reason } from '../../reasons/reason.js';
import { asTouched, type Relocation, relocate, withSelectors } from '../relocate.js';
import { isNewlyDestructive } from './is-newly-destructive.js';

const MODEL_CONFIDENCE = 0.6; // A model's heal is never surer than this.

/** Rule "model's choice": one reading of a page on which the rules could not settle a step, and what may be chosen there. */
export class OpenChoice {
  private ranked: Judged[] | undefined;

  /** Gives `undefined` unless the step wants one element, finds none, and is on the right page. */
  static async of(situation: Situation): Promise<OpenChoice | undefined> {
    const { step, look, test } = situation;
    if (step.list || look.count > 0 || test.settings.disable.includes('locator-drift')) return undefined;
    const relocation = await relocate(situation).catch(() => undefined);
    if (!relocation || relocation.barred || relocation.isOfDependency || relocation.verdict.matched) return undefined;
    return new OpenChoice(situation, relocation);
  }

  private constructor(
    readonly situation: Situation,
    readonly relocation: Relocation,
  ) {}

  /** The elements that the matcher had nothing against, best first. With none, the whole step is barred. */
  get open(): SeenElement[] {
    const { verdict } = this.relocation;
    return verdict.matched ? verdict.elements : verdict.open;
  }

  objection(element: SeenElement): Reason | undefined {
    const { record } = this.situation;
    const { question, verdict } = this.relocation;
    const own = objectionTo(element, question, record);
    if (own) return own;
    if (verdict.matched && !this.open.includes(element)) return { key: 'less-alike' };
    if (!verdict.matched && this.open.length === 0) return verdict.nearest?.why ?? { key: 'nothing-alike' };
    if (!record && !this.open.includes(element)) return { key: 'against-own-words' };
    this.ranked ??= record ? rankFor(record, question) : [];
    const original = spoiltOriginal(this.ranked);
    if (original) return { key: 'original-is-there', other: describeElement(original.candidate) };
    if (standsInForOneNotAsAsked({ candidate: element }, this.ranked)) return { key: 'stand-in' };
    const isTwin = (other: SeenElement): boolean =>
      other !== element && other.visible && !areNested(other, element) && readsTheSame(other, element);
    if (question.candidates.some(isTwin)) return { key: 'has-twin' };
    return isNewlyDestructive(this.situation, element) ? { key: 'newly-commits' } : undefined;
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
    const elements = await asTouched(now.situation, now.relocation, [element]);
    const verdict: Match = { matched: true, elements, evidence, sure: false, confidence: MODEL_CONFIDENCE };
    const { frame, question } = now.relocation;
    return withSelectors(now.situation, { frame, question, verdict }, elements);
  }
}

const readsTheSame = (a: SeenElement, b: SeenElement): boolean =>
  a.kind === b.kind && titleOf(a) === titleOf(b) && describeContext(a) === describeContext(b);

const isUnchanged = (a: SeenElement, b: SeenElement): boolean =>
  readsTheSame(a, b) && a.tag === b.tag && a.text === b.text && a.attrs.href === b.attrs.href;
