import { liesIn } from '../../driver/questions.js';
import type { Applied, Detection, Situation } from '../../engine/detector.js';
import type { TestTrial } from '../../engine/step.js';
import { findsExactly, matchOnPage } from '../../locate/match-on-page.js';
import { compare, offer, problemOf, toKnownHeal } from '../../locate/offer.js';
import { askerFor } from '../../locate/relocate.js';
import { type Candidate, objectionTo } from '../../match/candidate.js';
import { areNested, type SeenElement, titleOf } from '../../match/element-record.js';
import { textsAsked } from '../../match/question.js';
import { reword } from '../../match/text/reword.js';
import { escapePattern } from '../../portable/text.js';
import { type TextArgument, textSatisfies } from '../../selector/locator.js';
import { withText } from '../../selector/with-text.js';
import { idOfMove, showsFault } from './move.js';
import { acceptRewording, evidenceFor, judgeRewording, type Rewording } from './rewording.js';

/** The new locator asks for the new words as the old one did for the old, so the assertion checks no less. */
export async function rewordedLocator(situation: Situation, trial: TestTrial): Promise<Detection | undefined> {
  const { step, record, driver, selector } = situation;
  if (!record || selector !== step.selector || !situation.canRetarget) return undefined;
  const asker = { ...(await askerFor(situation)), step: { ...step, purpose: { ...step.purpose, asserts: false } } };
  const match = await matchOnPage(asker, selector, record).catch(() => undefined);
  const [asked, another] = match ? textsAsked(match.question) : [];
  if (!match || !asked || another) return undefined;

  // Rule "identity": that another element's words would do is no evidence.
  const [best] = match.candidates;
  const layers = match.candidates.filter(
    (next) =>
      next === best ||
      (best &&
        areNested(next.elements[0], best.elements[0]) &&
        next.elements[0].text === best.elements[0].text &&
        best.answer !== 'refuse'),
  );
  let unsure: Detection | undefined;
  for (const candidate of layers.filter(mayBeReworded)) {
    const [element] = candidate.elements;
    const rewording = rewordingOfLocator(asked, record.targets[0], element);
    if (!rewording) continue;
    const reworded = driver.dialect.print([
      ...match.frame,
      ...withText(match.question.units, asked, inFormOf(asked, rewording)),
    ]);
    if (!(await findsExactly(driver, reworded, candidate.elements)) && !(await holdsOne(situation, reworded, element)))
      continue;
    if (await showsFault(situation)) return undefined;
    const meant = await judgeRewording(situation, rewording, match, element);
    const { from, to } = rewording;
    const shown = {
      appEdit: meant?.appEdit,
      changesExpectation: meant !== undefined,
      shows: element.ref,
      comparison: compare(record, undefined, [element]),
    };
    if (meant && trial.mayExpect) {
      const heal = { ...toKnownHeal(candidate, [{ selector: reworded }], record), isGuess: true };
      const offered = offer(situation, { ...heal, by: 'rules', inTest: false }, [], heal);
      const apply = async (): Promise<Applied> => {
        acceptRewording(situation, meant, rewording);
        return { worked: true, did: evidenceFor(meant), heal };
      };
      const remedies = [{ name: 'expect', plan: 'look for the new text', apply }];
      return { ...offered, ...shown, problem: problemOf(situation), remedies, guess: idOfMove(situation, 'wording') };
    }
    if (meant || candidate.answer !== 'refuse')
      unsure ??= {
        ...shown,
        problem: problemOf(situation),
        remedies: [],
        isAside: true,
        suggestion: { kind: 'expected-text', from, to },
      };
  }
  return unsure;
}

/** Whether its new words conflict with the old ones is judged with the app's history. */
const mayBeReworded = (candidate: Candidate): boolean =>
  candidate.elements[0].visible &&
  [undefined, 'opposite', 'negated', 'other-name'].includes(objectionTo(candidate)?.key);

/** A search by text finds the innermost element that has it. */
async function holdsOne({ driver }: Situation, selector: string, element: SeenElement): Promise<boolean> {
  return (await driver.count(selector)) === 1 && liesIn(driver, selector, element.ref);
}

function rewordingOfLocator(asked: TextArgument, recorded: SeenElement, element: SeenElement): Rewording | undefined {
  const textsOn = (it: SeenElement): string[] => [
    titleOf(it),
    it.text,
    it.label,
    it.attrs.placeholder ?? '',
    it.attrs.title ?? '',
  ];
  const at = textsOn(recorded).findIndex((text) => text !== '' && textSatisfies(text, asked));
  const [before, now] = [recorded, element].map((it) => textsOn(it)[at]);
  if (!before || !now || textSatisfies(now, asked)) return undefined;
  const from = asked.match === 'pattern' ? toPattern(asked).exec(before)?.[0] : asked.value;
  const to = from && reword(from, before, now);
  return from && to ? { from, to, before, now } : undefined;
}

const toPattern = ({ value }: TextArgument): RegExp =>
  new RegExp(value.slice(1, value.lastIndexOf('/')), value.slice(value.lastIndexOf('/') + 1));

function inFormOf(asked: TextArgument, { from, to }: Rewording): string {
  if (asked.match !== 'pattern') return to;
  const inPattern = (text: string): string => escapePattern(text).replaceAll('/', '\\/');
  return asked.value.replace(new RegExp(escapePattern(inPattern(from)), 'i'), () => inPattern(to));
}
