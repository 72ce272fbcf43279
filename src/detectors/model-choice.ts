import type { ElementOption, ElementQuestion } from '../engine/advisor.js';
import { takePicture } from '../engine/attachments.js';
import type { Detector, Situation } from '../engine/detector.js';
import { offerRelocation, problemOf } from '../engine/relocate/offer.js';
import { type Relocation, relocate, withSelectors } from '../engine/relocate/relocate.js';
import { areNested, describeContext, type SeenElement, titleOf } from '../match/evidence/element-record.js';
import { hasSameName } from '../match/evidence/pairing.js';
import { objectionTo } from '../match/judge.js';
import type { Match, Refusal } from '../match/verdict.js';
import { canTake } from '../match/vetoes/cannot-act.js';
import { type Reason, say } from '../reasons/reason.js';
import { intentOf } from '../selector/locator.js';
import { MODEL_CONFIDENCE, OFFERED } from './thresholds.js';

const SHOWN_ATTRIBUTES = /^(id|name|type|href|title|alt|placeholder|aria-label|data-test.*|data-qa|data-cy)$/;

/** Rule "model's choice": where the rules lack evidence, and have none against, the model may choose. */
export const modelChoice: Detector = {
  class: 'locator-drift',
  async detect(situation) {
    const { step, look, test } = situation;
    if (step.list || look.count > 0 || test.settings.disable.includes('locator-drift')) return undefined;
    const advisor = await situation.advisor();
    const relocation = advisor && (await relocate(situation).catch(() => undefined));
    if (!advisor || !relocation || relocation.barred) return undefined;
    const { verdict, question } = relocation;
    if (verdict.matched || verdict.open.length === 0) return undefined;

    const { ref, reason: text } = await advisor.chooseElement(toQuestion(situation, relocation, verdict));
    const elements = question.candidates.filter((next) => next.ref === ref && !objection(next, situation, relocation));
    const evidence: Reason[] = [{ key: 'model-says', text: text.replace(/\.$/, '') }];
    const match: Match = { matched: true, elements, evidence, sure: false, confidence: MODEL_CONFIDENCE };
    const chosen = elements[0] && (await withSelectors(situation, { ...relocation, verdict: match }, elements));
    if (chosen?.alternatives) return offerRelocation(situation, chosen, 'model');
    return {
      problem: problemOf(situation),
      remedies: [],
      withheld: { remedy: 'ask-model', why: { key: 'model-declined', text } },
    };
  },
};

function objection(element: SeenElement, { record }: Situation, { question, verdict }: Relocation): Reason | undefined {
  if (!record && !verdict.matched && !verdict.open.includes(element)) return { key: 'against-own-words' };
  const isTwin = (other: SeenElement): boolean =>
    other.visible &&
    other.kind === element.kind &&
    !areNested(other, element) &&
    other !== element &&
    titleOf(other) === titleOf(element) &&
    describeContext(other) === describeContext(element);
  return objectionTo(element, question, record) ?? (question.candidates.some(isTwin) ? { key: 'has-twin' } : undefined);
}

function toQuestion(situation: Situation, relocation: Relocation, { open }: Refusal): ElementQuestion {
  const { step, record, test, driver } = situation;
  const { question, frame } = relocation;
  const toOption = (element: SeenElement): ElementOption => {
    const { ref, tag, role, attrs } = element;
    const attributes = Object.fromEntries(
      Object.entries(attrs)
        .filter(([name]) => SHOWN_ATTRIBUTES.test(name))
        .map(([name, value]) => [name, value.replace(/\?.*/s, '')]),
    );
    return test.typed.hideIn({ ref, tag, role, name: titleOf(element), attributes, context: describeContext(element) });
  };
  const kind = record?.targets[0].kind;
  const isOffered = (element: SeenElement): boolean =>
    element.host === 0 &&
    (element.kind !== 'content' ||
      (kind === 'content' && titleOf(element) !== '') ||
      (!kind && step.purpose.need === 'any'));
  const allowed = (elements: SeenElement[], most: number): SeenElement[] =>
    elements
      .filter(isOffered)
      .slice(0, OFFERED.judgedForEach * most)
      .filter((element) => !objection(element, situation, relocation))
      .slice(0, most);
  const usable = question.candidates.filter(
    (element) => element.visible && canTake(element, step.purpose.need) && isOffered(element),
  );
  const isRival = (element: SeenElement): boolean =>
    record !== undefined &&
    !hasSameName(record.targets[0], element) &&
    record.rivals.some((rival) => hasSameName(rival, element));
  const intent = intentOf(driver.dialect.parse(step.selector));
  return {
    action: step.action,
    locator: test.typed.hideInSelector(driver.dialect.toCode(step.selector)),
    ...(intent && { intent: test.typed.hide(intent) }),
    ...(record && { recorded: toOption(record.targets[0]) }),
    options: allowed(open, OFFERED.first).map(toOption),
    controls: usable.filter(isRival).slice(0, 2).map(toOption),
    async page() {
      const wide = allowed([...new Set([...open, ...usable])], OFFERED.withPage);
      const refs = wide.map(({ ref }) => ref);
      const html = await driver.probeFrame(frame, 'savedPage', refs);
      return { html: test.typed.hide(html ?? ''), options: wide.map(toOption) };
    },
    picture: (marks) => takePicture(situation, marks),
    async check(ref) {
      const element = question.candidates.find((candidate) => candidate.ref === ref);
      const why: Reason | undefined = element ? objection(element, situation, relocation) : { key: 'not-on-page' };
      return why && test.typed.hide(say(why));
    },
  };
}
