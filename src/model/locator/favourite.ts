import type { ElementQuestion, Subject } from '../../engine/advisor.js';
import type { ModelClient } from '../client/model-client.js';
import { asEntry, NONE } from './choice-lists.js';
import { ElementAsker } from './element-asker.js';

/** The model's pick, with no cross-examination. It decides nothing but what is tried first. */
export async function favourite(
  client: ModelClient,
  question: Subject & Pick<ElementQuestion, 'options'>,
): Promise<number | undefined> {
  if (!client.serves('locator')) return undefined;
  const asker = new ElementAsker(client, { ...question, controls: [] }, 'locator');
  const entry = await asker.vote([...question.options.map(asEntry), NONE], { isExamined: false });
  return entry.kind === 'option' ? entry.element.ref : undefined;
}
