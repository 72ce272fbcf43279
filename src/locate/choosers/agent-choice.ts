import { refsOf } from '../../driver/questions.js';
import type { AgentQuestion, Found } from '../../engine/agent.js';
import type { Detector } from '../../engine/detector.js';
import type { Candidate } from '../../match/candidate.js';
import { describeElement, type SeenElement } from '../../match/element-record.js';
import { nameElement } from '../../match/name-element.js';
import { hash } from '../../portable/text.js';
import { type Reason, say, whatToCheck } from '../../reasons/reason.js';
import { splitAtFrame } from '../../selector/locator.js';
import { compare, offer, problemOf, toKnownHeal } from '../offer.js';
import { OpenChoice } from './open-choice.js';
import { FIRST_OPTIONS, toOption, toQuestion } from './to-question.js';

const CHOSEN: Reason = { key: 'agent-chose' };

/** In a run of `repair` that a coding agent has started, a step that the rules cannot settle waits for its choice. */
export const agentChoice: Detector = {
  class: 'locator-drift',
  async detect(situation) {
    const { test, clock, record, key } = situation;
    const choice = test.trial?.agent && (await OpenChoice.of(situation));
    const agent = choice && (await test.trial?.agent?.());
    if (!choice || !agent) return undefined;

    const known = new Map<number, SeenElement>();
    const { ref, reason } = await clock.aside(agent.limitMs, () => agent.decide(forAgent(choice, known)));
    const named = ref === undefined ? undefined : known.get(ref);
    const chosen = named && (await choice.confirm(named));
    const problem = problemOf(situation);
    if (!chosen?.alternatives) {
      const why: Reason = chosen?.barred ?? { key: 'model-declined', text: reason };
      return { problem, remedies: [], withheld: { remedy: 'ask-agent', why } };
    }
    const candidate = chosen.chosen as Candidate;
    const [element] = candidate.elements;
    const heal = toKnownHeal(candidate, chosen.alternatives, record);
    return {
      ...offer(situation, { ...heal, by: 'rules', inTest: false }, [CHOSEN], { ...heal, isGuess: true }),
      problem,
      guess: hash(JSON.stringify([key.selector, test.typed.hide(describeElement(element))])),
      proposal: { candidate: nameElement(element), doubt: 'evidence', why: say(CHOSEN), check: whatToCheck(CHOSEN) },
      comparison: compare(record, undefined, [element]),
      shows: element.ref,
    };
  },
};

function forAgent(choice: OpenChoice, known: Map<number, SeenElement>): AgentQuestion {
  const { situation, relocation } = choice;
  const [nearest] = relocation.candidates;
  const evidence = [
    problemOf(situation),
    !situation.record && 'There is no record of it from a green run.',
    nearest &&
      nearest.answer !== 'heal' &&
      `The nearest element is ${describeElement(nearest.elements[0])}, but ${say(nearest.why)}.`,
    nearest?.answer === 'propose' && `For it: ${nearest.evidence.map(say).join(', ')}.`,
  ];
  return {
    ...toQuestion(choice, known),
    address: situation.key.page,
    evidence: evidence.flatMap((line) => (line ? situation.test.typed.hide(line) : [])),
    find: (locator) => find(choice, locator, known),
  };
}

/** A locator is looked up in the step's own frame, since a ref means nothing in another. */
async function find(choice: OpenChoice, locator: string, known: Map<number, SeenElement>): Promise<Found> {
  const { driver, test } = choice.situation;
  const { parse, print } = driver.dialect;
  const { frame, inner } = splitAtFrame(parse(await driver.selectorFor(locator)));
  if (frame.length > 0) throw new Error("a locator is looked up in the step's own frame, so leave the frame out");
  const now = await choice.again();
  if (!(now instanceof OpenChoice)) throw new Error(test.typed.hide(say(now)));
  const refs = await refsOf(driver, print([...now.relocation.frame, ...inner]));
  if (!refs) throw new Error('the browser cannot run it as a selector');
  const found = now.relocation.question.candidates.filter(({ ref }) => refs.includes(ref)).slice(0, FIRST_OPTIONS);
  const elements = found.map((element) => {
    known.set(element.ref, element);
    const why = now.objection(element);
    return { option: toOption(now.situation, element), objection: why && test.typed.hide(say(why)) };
  });
  return { count: refs.length, elements };
}
