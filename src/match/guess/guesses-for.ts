import type { ElementRecord } from '../element-record.js';
import type { Question } from '../question.js';
import { GUESS } from '../thresholds.js';
import type { Proposal, Refusal } from '../verdict.js';
import { guessByRecord, guessListByRecord } from './by-record.js';
import { guessByWords } from './by-words.js';

/** What `repair` may try where the matcher has refused, best first. None has evidence against it. */
export function guessesFor(
  refusal: Refusal,
  question: Question,
  {
    record,
    isList,
    successors,
  }: { record: ElementRecord | undefined; isList: boolean; successors: [string, string][] },
): Proposal[] {
  if (refusal.obstructed) return [];
  if (!record)
    return guessByWords(question, isList, successors).slice(
      0,
      question.purpose.readsText ? GUESS.mostRead : GUESS.most,
    );
  const { proposal } = refusal;
  if (isList) return proposal ? [proposal] : guessListByRecord(record, question);
  return guessByRecord(record, question, proposal).slice(0, GUESS.most);
}
