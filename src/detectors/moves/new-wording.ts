import type { Applied, Detection, Situation } from '../../engine/detector.js';
import type { TestTrial } from '../../engine/step.js';
import { matchOnPage } from '../../locate/match-on-page.js';
import { reword } from '../../match/text/reword.js';
import { LIMITS } from '../../portable/limits.js';
import { quoted } from '../../portable/text.js';
import { idOfMove, isPassedOver, type Move, showsFault } from './move.js';
import { rewordedLocator } from './reworded-locator.js';
import { acceptRewording, evidenceFor, judgeRewording, type Rewording } from './rewording.js';

/** An asserted text has new words, whether the assertion expects it or looks for it. */
export const newWording: Move = async (situation, trial) => {
  const { step, look } = situation;
  if (step.mode !== 'read' || !step.purpose.asserts || isPassedOver(trial, idOfMove(situation, 'wording')))
    return undefined;
  return step.selector && look.count === 0 ? rewordedLocator(situation, trial) : inExpectedValue(situation, trial);
};

async function inExpectedValue(situation: Situation, trial: TestTrial): Promise<Detection | undefined> {
  const { step, record, failure, selector } = situation;
  const rewording = rewordingOfValue(situation);
  if (!rewording || (await showsFault(situation))) return undefined;
  const match = step.selector && (await matchOnPage(situation, selector, record).catch(() => undefined));
  const element = match ? match.question.candidates.find(({ ref }) => ref === situation.look.ref) : undefined;
  const meant = await judgeRewording(situation, rewording, match || undefined, element);
  const { from, to } = rewording;
  const detection: Detection = {
    problem: `The text is now ${quoted(rewording.now, LIMITS.quotedMessage)}.`,
    remedies: [],
    suggestion: { kind: 'expected-text', from, to },
    appEdit: meant?.appEdit,
    changesExpectation: meant !== undefined,
    comparison: { recorded: quoted(from, LIMITS.quotedMessage), found: quoted(to, LIMITS.quotedMessage), evidence: [] },
    shows: element?.ref,
  };
  const outcome = meant && trial.mayExpect && failure.accept?.();
  if (!outcome) return { ...detection, isAside: true };
  const apply = async (): Promise<Applied> => {
    acceptRewording(situation, meant, rewording);
    return { worked: true, did: evidenceFor(meant), outcome };
  };
  const remedy = { name: 'expect', plan: 'expect the new text', isTry: true, apply };
  return { ...detection, guess: idOfMove(situation, 'wording'), remedies: [remedy] };
}

function rewordingOfValue({ step, failure, record }: Situation): Rewording | undefined {
  const received = [failure.received]
    .flat()
    .flatMap((text) => (typeof text === 'string' ? text.replace(/\s+/g, ' ').trim() : []));
  const recorded = record?.targets.map(({ text }) => text) ?? [];
  const matched = step.pattern?.exec(recorded[0] ?? '')?.[0];
  const { texts = matched ? [matched] : [], whole = false } = step.expected ?? {};
  const isMet = (text: string, at: number): boolean =>
    whole ? received[at] === text : received[at]?.includes(text) === true;
  const [at, another] = [...texts.keys()].filter((index) => !isMet(texts[index] as string, index));
  if (at === undefined || another !== undefined || texts.length !== received.length) return undefined;
  const [from, now] = [texts[at], received[at]] as [string, string];
  // A record holds only the start of a long text, in which the new words could not be placed.
  if (!whole && now.length > LIMITS.textLength) return undefined;
  const before = whole ? from : (recorded[at] ?? from);
  const to = reword(from, before, now);
  return to ? { from, to, before, now } : undefined;
}
