import type { Wording, WordingAnswer } from '../../engine/advisor.js';
import { SECRET } from '../../engine/privacy/markers.js';
import { quoted } from '../../portable/text.js';
import type { ModelClient } from '../client/model-client.js';
import { LENGTH } from '../scrub.js';
import { askMeaning } from './ask-meaning.js';

/** Asks strictly, and then the other way round in looser terms. A small model's two mistakes seldom fall together. */
export async function compareWordings(client: ModelClient, wording: Wording): Promise<WordingAnswer> {
  const { before, now } = wording;
  // What is cut off or hidden as a secret may be just what differs.
  const isShownWhole = (text: string): boolean =>
    !text.includes(SECRET) && client.tidy(text, LENGTH.line) === text.replace(/\s+/g, ' ').trim();
  if (before === now || ![before, now].every(isShownWhole))
    return { meaning: 'unsure', reason: 'The words cannot be shown to the model whole.' };
  const forwards = await askMeaning(client, wording);
  const backwards = await askMeaning(client, { ...wording, before: now, now: before }, 'loosely');
  const both = `${quoted(before)} and ${quoted(now)}`;
  if (forwards !== backwards)
    return { meaning: 'unsure', reason: `The model was unsure whether ${both} mean the same.` };
  const said = forwards === 'same' ? 'mean the same' : 'mean different things';
  return { meaning: forwards, reason: `The model says that ${both} ${said}, whichever it is shown first.` };
}
