import { factsOf } from '../../effects/effect.js';
import type { Observed } from '../../effects/observe.js';
import type { Applied, Situation } from '../../engine/detector.js';
import { now, until } from '../../engine/pause.js';
import type { TestTrial } from '../../engine/step.js';
import type { PassedAction } from '../../engine/tries.js';
import type { NewStep } from '../../events/finding.js';
import type { Guess } from '../../events/trial.js';
import { lastingName } from '../../locate/choosers/guess.js';
import { matchOnPage, type PageMatch } from '../../locate/match-on-page.js';
import { questionAround, type SeenElement, titleOf, withLineage } from '../../match/element-record.js';
import { nameElement } from '../../match/name-element.js';
import { captionOf, nextControls, proceeds, type Unfinished } from '../../match/next-controls.js';
import { newlyCommits } from '../../match/text/meaning.js';
import { quoted } from '../../portable/text.js';
import { asSentence } from '../../reasons/reason.js';
import { readSnapshot } from '../../snapshot/read-snapshot.js';
import { REVEAL_MS } from '../has-appeared.js';
import { selectorOfNewStep } from '../step-for.js';
import { askWhich } from './ask-which.js';
import type { MissingEffect } from './missing-effect.js';
import { ACT_AGAIN_MS, hasClicked, idOfMove, isPassedOver } from './move.js';

/** A confirmation or a menu has few answers, and a wizard seldom gains more pages at once. */
const MOST = { controls: 3, steps: 3 };

type Offered = Guess & { control: SeenElement };

const NOT_FOUND: Applied = { worked: false, why: { key: 'effect-stays-away' }, moot: true };

/** The search, in the live page, for the step that an action needs after it. */
export class NextStep {
  /** As of the action, whose locator and record the new steps go by. */
  private readonly asked: Situation;

  constructor(
    situation: Situation,
    private readonly trial: TestTrial,
    private readonly action: PassedAction,
    private readonly missing: MissingEffect,
  ) {
    const { context, selector } = action;
    this.asked = { ...situation, ...context, selector, record: context.test.records.find(context.key) };
  }

  async accepting(question: string): Promise<(() => Promise<Applied>) | undefined> {
    const { driver, test } = this.asked;
    const guess = this.toGuess(question, `the browser's question ${quoted(question)}`, question);
    const isOpen = !guess.isHeld && !isPassedOver(this.trial, guess.id) && driver.browserDialogs !== undefined;
    this.tell([guess], isOpen ? guess.id : undefined);
    if (!isOpen) return undefined;
    return async () => {
      test.timeline.prolongAction();
      driver.browserDialogs?.acceptNext();
      if (!(await this.actAgain())) return NOT_FOUND;
      test.timeline.excuseQuestion(question);
      const steps: NewStep[] = [{ gesture: 'accept-dialog' }];
      const suggestion = { kind: 'steps', place: 'before', steps } as const;
      return (await this.missing.follows())
        ? { ...this.done(guess, `Accepted ${guess.element}.`), suggestion }
        : NOT_FOUND;
    };
  }

  async clicking(): Promise<(() => Promise<Applied>) | undefined> {
    const { before } = this.action;
    const ref = this.asked.test.timeline.latest?.opening?.target?.ref;
    const elements = before && !('tooMany' in before) ? withLineage(readSnapshot(before), []) : [];
    const acted = elements.find((element) => element.ref === ref);
    const start = acted && { acted, before: elements };
    const { offered = [] } = (start && (await this.read(start))) ?? {};
    if (start && offered.some((next) => this.isOpen(next))) return () => this.tryEach(start, offered);
    if (offered.length > 0) this.tell(offered, undefined);
    return undefined;
  }

  private async tryEach(start: Start, offered: Offered[]): Promise<Applied> {
    const open = offered.filter((next) => this.isOpen(next));
    const tried: Offered[] = [];
    const untried = (): Offered[] => open.filter((next) => !tried.includes(next));
    const choose = async (): Promise<Offered | undefined> => {
      if (tried.length < MOST.controls) return untried()[0];
      const problem = asSentence(this.missing.reason);
      const chosen =
        tried.length === MOST.controls &&
        (await askWhich(
          this.asked,
          problem,
          untried().map(({ control }) => control),
        ));
      return untried().find(({ control }) => control === chosen);
    };
    let clicks: Click[] | undefined;
    for (let next = await choose(); next; next = await choose()) {
      const since = now();
      tried.push(next);
      clicks = await this.follow(start, next.id, MOST.steps);
      if (clicks) break;
      const isBack = untried().length > 0 && (await this.goBack(start, untried()));
      this.asked.test.timeline.forgetSince(since);
      if (!isBack) break;
    }
    const last = tried.at(-1) as Offered;
    this.tell(
      offered.filter((next) => next === last || !tried.includes(next)),
      last.id,
    );
    if (!clicks) return NOT_FOUND;
    const steps = clicks.map(({ selector }): NewStep => ({ gesture: 'click', selector }));
    const did = `Clicked ${clicks.map(({ name }) => name).join(', and then ')}.`;
    return { ...this.done(last, did), suggestion: { kind: 'steps', place: 'after', steps } };
  }

  /** Clicks a control, and goes on through the pages that it turns. Gives the clicks if the effect has followed. */
  private async follow(start: Start, id: string | undefined, room: number): Promise<Click[] | undefined> {
    const { driver, test } = this.asked;
    const { match, offered = [] } = (await this.read(start)) ?? {};
    const { control } =
      offered.find((next) => (id ? next.id === id : this.isOpen(next) && proceeds(next.control))) ?? {};
    const selector = match && control && (await selectorOfNewStep(this.asked, match, control.ref));
    if (!selector) return undefined;
    const stopped = this.trial.tries.stopped.length;
    test.timeline.prolongAction();
    if (!(await hasClicked(driver, match.frame, control.ref))) return undefined;
    const click = { selector, name: quoted(captionOf(control)) };
    if (await this.missing.follows()) return [click];
    if (room === 1 || this.trial.tries.stopped.length > stopped) return undefined;
    const rest = await this.follow({ acted: control, before: match.question.candidates }, undefined, room - 1);
    return rest && [click, ...rest];
  }

  /** Brings the other controls up again after a wrong one. The action may be repeated only if it has written nothing. */
  private async goBack(start: Start, others: Offered[]): Promise<boolean> {
    const { driver, test } = this.asked;
    const areThere = async (): Promise<boolean> =>
      (await this.read(start))?.offered.some(({ id }) => others.some((other) => other.id === id)) === true;
    if (await areThere()) return true;
    const observed = test.timeline.observe().at(-1) as Observed;
    const sent = factsOf(observed, 'write').length - factsOf(observed, 'stopped').length;
    if (sent > 0 || factsOf(observed, 'address').length > 0) return false;
    await driver.keyboard?.pressEscape();
    return (await this.actAgain()) && until(REVEAL_MS, areThere);
  }

  private async actAgain(): Promise<boolean> {
    return (await this.asked.step.perform(this.action.selector, ACT_AGAIN_MS)).ok;
  }

  private async read(start: Start): Promise<{ match: PageMatch; offered: Offered[] } | undefined> {
    const { asked, missing } = this;
    const match = await matchOnPage(asked, asked.selector, asked.record).catch(() => undefined);
    if (!match) return undefined;
    const goal = factsOf(missing.effect, 'write', 'address', 'dialog', 'notice', 'heading').map(({ text }) => text);
    const controls = nextControls({
      ...start,
      now: match.question.candidates,
      record: asked.record,
      goal: goal.join(' '),
    });
    const offered = controls.map((control) => {
      const says = `${captionOf(control)} ${control.context.dialog && (questionAround(control) ?? control.context.dialog)}`;
      return { ...this.toGuess(lastingName([control]), nameElement(control), says), control };
    });
    return { match, offered };
  }

  private toGuess(name: string, element: string, says: string): Guess {
    const id = idOfMove(this.asked, `then ${name}`);
    const [recorded] = this.asked.record?.targets ?? [];
    const deletes = factsOf(this.missing.effect, 'write').some(({ text }) => text.startsWith('DELETE '));
    const known = factsOf(this.missing.effect, 'dialog', 'closed').map(({ text }) => text);
    const said = [recorded && titleOf(recorded), recorded?.context.dialog, ...known, deletes && 'delete'].filter(
      Boolean,
    );
    return { id, element, isHeld: newlyCommits(said.join(' '), says) && !this.trial.allowed.includes(id) };
  }

  private isOpen({ id, isHeld }: Guess): boolean {
    return !isHeld && !isPassedOver(this.trial, id);
  }

  private tell(guesses: Guess[], tried: string | undefined): void {
    const candidates = guesses.map(({ id, element, isHeld }) => ({ id, element, isHeld }));
    this.trial.tell({
      locator: `The step after ${this.asked.driver.dialect.toCode(this.asked.selector)}`,
      candidates,
      tried,
    });
  }

  private done({ id, element }: Guess, did: string): Extract<Applied, { worked: true }> {
    const problem = asSentence(this.missing.reason);
    return {
      worked: true,
      did: `${problem} ${did} That brought it back.`,
      guess: id,
      comparison: { found: element, evidence: [] },
    };
  }
}

type Start = Pick<Unfinished, 'acted' | 'before'>;

interface Click {
  selector: string;
  name: string;
}
