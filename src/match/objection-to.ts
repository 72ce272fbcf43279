import { subjectOf } from '../selector/units.js';
import { doubtOf } from './doubts/index.js';
import type { ElementRecord, Sighting } from './element-record.js';
import { isInScope, judge } from './judge.js';
import { pair } from './pairing.js';
import { isOpenToModel } from './proposal.js';
import type { Question } from './question.js';
import { Scorer } from './scorer.js';
import { canTake } from './vetoes/cannot-act.js';
import { unmetText } from './vetoes/expected-value.js';
import { doubtWithoutRecord, vetoWithoutRecord } from './without-record.js';

/** The evidence against an element that someone else has chosen: the model, or an earlier run. */
export function objectionTo(
  element: Sighting,
  record: ElementRecord | undefined,
  question: Question,
): string | undefined {
  if (!isInScope(element, question)) return "it is outside the locator's scope";
  if (record) {
    const [target] = record.targets;
    const scorer = new Scorer(question.candidates);
    const judged = judge(
      pair(target, element, { record, question, scorer, likeness: scorer.compare(target, element) }),
    );
    const doubt = doubtOf(judged);
    return judged.veto ?? judged.obstacle ?? (doubt && !isOpenToModel(doubt) ? doubt.why : undefined);
  }
  const { purpose, units } = question;
  if (!canTake(element, purpose.need)) return 'it cannot take the action';
  if (purpose.visible && (!element.visible || element.behindDialog)) return 'it is hidden, or behind the open dialog';
  if (purpose.asserts && unmetText(units.slice(subjectOf(units)), element))
    return 'it lacks the text that the assertion looks for';
  return vetoWithoutRecord(element, question) ?? doubtWithoutRecord(element, question)?.why;
}
