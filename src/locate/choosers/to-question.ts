import type { ElementOption, ElementQuestion, Subject } from '../../engine/advisor.js';
import { takeScreenshot } from '../../engine/attachments.js';
import type { Situation } from '../../engine/detector.js';
import { canTake } from '../../match/cannot-act.js';
import { describeContext, hasSameName, type SeenElement, titleOf } from '../../match/element-record.js';
import { type Reason, say } from '../../reasons/reason.js';
import { intentOf } from '../../selector/locator.js';
import type { OpenChoice } from './open-choice.js';

export const FIRST_OPTIONS = 6; // As many as a small model can choose among.

/** An open choice as a model or an agent gets it. `known` has the elements that may be named, by their refs. */
export function toQuestion(choice: OpenChoice, known: Map<number, SeenElement>): ElementQuestion {
  const { situation, relocation, open } = choice;
  const { step, record, test, driver } = situation;
  const kind = record?.targets[0].kind;
  const isOffered = (element: SeenElement): boolean =>
    element.host === 0 &&
    (element.kind !== 'content' ||
      (kind === 'content' && titleOf(element) !== '') ||
      (!kind && step.purpose.need === 'any'));
  const allowed = open.map(({ elements: [element] }) => element).filter(isOffered);
  const usable = relocation.question.candidates.filter(
    (element) => element.visible && canTake(element, step.purpose.need) && isOffered(element),
  );
  const isRival = (element: SeenElement): boolean =>
    record !== undefined &&
    !hasSameName(record.targets[0], element) &&
    record.rivals.some((rival) => hasSameName(rival, element));
  const offer = (element: SeenElement): ElementOption => {
    known.set(element.ref, element);
    return toOption(situation, element);
  };
  return {
    ...toSubject(situation),
    options: allowed.slice(0, FIRST_OPTIONS).map(offer),
    controls: usable.filter(isRival).slice(0, 2).map(offer),
    async page() {
      const refs = allowed.map(({ ref }) => ref);
      const html = await driver.html?.save(relocation.frame, refs);
      return { html: test.typed.hide(html ?? ''), options: allowed.map(offer) };
    },
    picture: (marks) => takeScreenshot(situation, marks),
    async check(ref) {
      const element = known.get(ref);
      const why: Reason | undefined = element ? (await choice.confirm(element)).barred : { key: 'not-on-page' };
      return why && test.typed.hide(say(why));
    },
  };
}

export function toSubject(situation: Situation): Subject {
  const { step, record, test, driver } = situation;
  const intent = intentOf(driver.dialect.parse(step.selector));
  return {
    action: step.action,
    locator: test.typed.hideInSelector(driver.dialect.toCode(step.selector)),
    ...(intent && { intent: test.typed.hide(intent) }),
    ...(record && { recorded: toOption(situation, record.targets[0]) }),
  };
}

const SHOWN_ATTRIBUTES = /^(id|name|type|href|title|alt|placeholder|aria-label|data-test.*|data-qa|data-cy)$/;

export function toOption({ test }: Situation, element: SeenElement): ElementOption {
  const { ref, tag, role, attrs } = element;
  const attributes = Object.fromEntries(
    Object.entries(attrs)
      .filter(([name]) => SHOWN_ATTRIBUTES.test(name))
      .map(([name, value]) => [name, value.replace(/\?.*/s, '')]),
  );
  return test.typed.hideIn({ ref, tag, role, name: titleOf(element), attributes, context: describeContext(element) });
}
