import type { AppHistory } from '../events/trial.js';
import { hash } from '../portable/text.js';
import { findEdit } from './find-edit.js';
import { successorInGit } from './successor-in-git.js';

const TOPIC = 'app-history';

/** What the workers of one repair share. */
interface Notes {
  add(topic: string, entry: unknown): void;
  read(topic: string): unknown[];
}

/** The history of the repository around `root`. No search is repeated in any test or round. */
export function openHistory(root: string, notes: Notes): AppHistory {
  const once = async <Answer>(
    question: unknown,
    ask: () => Promise<Answer | undefined>,
  ): Promise<Answer | undefined> => {
    const name = hash(JSON.stringify(question));
    const known = (notes.read(TOPIC) as { name: string; answer?: Answer }[]).find((note) => note.name === name);
    if (known) return known.answer;
    const answer = await ask();
    notes.add(TOPIC, { name, answer });
    return answer;
  };
  return {
    editOf: (since, change) => once([since, change], () => findEdit(root, since, change)),
    successorOf: (token) => once(token, () => successorInGit(root, token)),
  };
}
