import type { ElementOption, ElementQuestion } from '../engine/advisor.js';
import type { Detector } from '../engine/detector.js';
import { takePicture } from '../engine/picture-of.js';
import type { Situation } from '../engine/situation.js';
import { describeContext } from '../match/describe-element.js';
import { areNested, type Sighting, titleOf } from '../match/element-record.js';
import { objectionTo } from '../match/objection-to.js';
import { hasSameName } from '../match/pairing.js';
import type { Refusal } from '../match/verdict.js';
import { canTake } from '../match/vetoes/cannot-act.js';
import { alternativesFor } from '../relocate/alternatives-for.js';
import { asDetection, healOf } from '../relocate/drift-heal.js';
import { type Relocation, relocate } from '../relocate/relocate.js';
import { splitSelector } from '../selector/split-selector.js';
import { toCode } from '../selector/to-code.js';

const SHORT_LIST = 6;
const WIDE_LIST = 60;
const SHOWN_ATTRIBUTES = /^(id|name|type|href|title|alt|placeholder|aria-label|data-test.*|data-qa|data-cy)$/;
/** A model's heal is never surer than this. */
const CONFIDENCE = 0.6;

/** Rule 12: where the rules lack evidence, and have none against, the model may choose. */
export const modelChoice: Detector = {
  class: 'locator-drift',
  async detect(situation) {
    const { step, look, test } = situation;
    if (step.list || look.count > 0 || test.settings.disable.includes('locator-drift')) return undefined;
    const advisor = await situation.advisor();
    const relocation = advisor && (await relocate(situation).catch(() => undefined));
    if (
      !advisor ||
      !relocation ||
      relocation.barred ||
      relocation.verdict.matched ||
      relocation.verdict.open.length === 0
    )
      return undefined;

    const { ref, reason } = await advisor.chooseElement(toQuestion(situation, relocation, relocation.verdict));
    const element = relocation.question.candidates.find((candidate) => candidate.ref === ref);
    const alternatives =
      element && !objection(element, situation, relocation)
        ? await alternativesFor(situation, relocation, [element], situation.record)
        : [];
    if (!element || alternatives.length === 0 || test.heals.isForgotten(situation.key, alternatives)) {
      return {
        problem: `${toCode(step.selector)} finds nothing.`,
        remedies: [],
        withheld: { remedy: 'ask-model', why: reason },
      };
    }
    const verdict = {
      matched: true as const,
      elements: [element],
      grounds: [reason.replace(/\.$/, '')],
      sure: false as const,
      confidence: CONFIDENCE,
    };
    return asDetection(await healOf(situation, { ...relocation, verdict, alternatives }, 'model'));
  },
};

function objection(element: Sighting, { record }: Situation, { question, verdict }: Relocation): string | undefined {
  if (!record && !verdict.matched && !verdict.open.includes(element)) return "it goes against the locator's own words";
  const isTwin = (other: Sighting): boolean =>
    other.visible &&
    other.kind === element.kind &&
    !areNested(other, element) &&
    other !== element &&
    titleOf(other) === titleOf(element) &&
    describeContext(other) === describeContext(element);
  return (
    objectionTo(element, record, question) ??
    (question.candidates.some(isTwin) ? 'another element cannot be told from it' : undefined)
  );
}

function toQuestion(situation: Situation, relocation: Relocation, { open }: Refusal): ElementQuestion {
  const { step, record, test, driver } = situation;
  const { question, frame } = relocation;
  const toOption = (element: Sighting): ElementOption => {
    const { ref, tag, role, attrs } = element;
    const attributes = Object.fromEntries(
      Object.entries(attrs)
        .filter(([name]) => SHOWN_ATTRIBUTES.test(name))
        .map(([name, value]) => [name, value.replace(/\?.*/s, '')]),
    );
    return test.typed.hideIn({ ref, tag, role, name: titleOf(element), attributes, context: describeContext(element) });
  };
  const kind = record?.targets[0].kind;
  const isOffered = (element: Sighting): boolean =>
    element.host === 0 &&
    (element.kind !== 'content' ||
      (kind === 'content' && titleOf(element) !== '') ||
      (!kind && step.purpose.need === 'any'));
  const allowed = (elements: Sighting[], most: number): Sighting[] =>
    elements
      .filter(isOffered)
      .slice(0, 3 * most)
      .filter((element) => !objection(element, situation, relocation))
      .slice(0, most);
  const usable = question.candidates.filter(
    (element) => element.visible && canTake(element, step.purpose.need) && isOffered(element),
  );
  const isRival = (element: Sighting): boolean =>
    record !== undefined &&
    !hasSameName(record.targets[0], element) &&
    record.rivals.some((rival) => hasSameName(rival, element));
  const described = splitSelector(step.selector).findLast(({ engine }) => engine === 'internal:describe');
  return {
    action: step.action,
    locator: test.typed.hideInSelector(toCode(step.selector)),
    ...(described && { intent: test.typed.hide(JSON.parse(described.body) as string) }),
    ...(record && { recorded: toOption(record.targets[0]) }),
    options: allowed(open, SHORT_LIST).map(toOption),
    controls: usable.filter(isRival).slice(0, 2).map(toOption),
    async page() {
      const wide = allowed([...new Set([...open, ...usable])], WIDE_LIST);
      const html = await driver.probeFrame(
        frame,
        'savedPage',
        wide.map(({ ref }) => ref),
      );
      return { html: test.typed.hide(html ?? ''), options: wide.map(toOption) };
    },
    picture: (marks) => takePicture(situation, marks),
    async check(ref) {
      const element = question.candidates.find((candidate) => candidate.ref === ref);
      const why = element ? objection(element, situation, relocation) : 'it is not on the page';
      return why && test.typed.hide(why);
    },
  };
}
