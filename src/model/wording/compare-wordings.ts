import type { Wording, WordingAnswer } from '../../engine/advisor.js';
import { quoted } from '../../portable/text.js';
import type { ModelClient } from '../client/model-client.js';
import { LENGTH } from '../thresholds.js';
import { askMeaning } from './ask-meaning.js';

/** Asks strictly, and then the other way round in looser terms. A small model's two mistakes seldom fall together. */
export async function compareWordings(client: ModelClient, wording: Wording): Promise<WordingAnswer> {
  const { before, now } = wording;
  // What is cut off may be just what differs.
  if ([before, now].some((text) => [...text].length > LENGTH.line))
    return { meaning: 'unsure', reason: 'The words are too long for the model to compare.' };
  const forwards = await askMeaning(client, wording);
  const backwards = await askMeaning(client, { ...wording, before: now, now: before }, 'loosely');
  const both = `${quoted(before)} and ${quoted(now)}`;
  if (forwards !== backwards)
    return { meaning: 'unsure', reason: `The model was unsure whether ${both} mean the same.` };
  const said = forwards === 'same' ? 'mean the same' : 'mean different things';
  return { meaning: forwards, reason: `The model says that ${both} ${said}, whichever it is shown first.` };
}
