import type { Candidate } from './candidate.js';
import { decideElement } from './decide-element.js';
import { decideList } from './decide-list.js';
import type { ElementRecord } from './element-record.js';
import { partialRecord, withWordsJoined } from './partial-record.js';
import type { Question } from './question.js';

/**
 * What a stale locator may mean now, best first: each candidate is a heal, a proposal or a refusal. A run, `repair`, a
 * remembered heal, a model and a coding agent all choose from this list.
 */
export function decide(record: ElementRecord | undefined, asWritten: Question): Candidate[] {
  const question = record ? asWritten : { ...asWritten, units: withWordsJoined(asWritten.units) };
  const known = record ?? partialRecord(question);
  return question.isList ? decideList(known, question) : decideElement(known, question, known.targets[0]);
}
