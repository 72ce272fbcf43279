import { askRules } from '../corpus/ask-rules.mjs';
import { buildCorpus } from '../corpus/build-corpus.mjs';
import { random } from '../corpus/random.mjs';

/** Builds the corpus in `folder`, and draws `size` of the targets that the rules refuse, each with its twin. */
export async function sampleCases(folder, { only, seed, size }) {
  const cases = await buildCorpus(folder, { only, seed });
  const answers = askRules(folder);
  const refused = new Set(answers.filter(({ result }) => result === 'refused').map(({ id }) => id));
  // A live heal is judged by the element that it touches, and an assertion touches none.
  const pool = cases.filter(({ id, action }) => refused.has(id) && !action.startsWith('to.'));
  const targets = random(`${seed} sample`).shuffle(pool).slice(0, size);
  return {
    counts: { cases: cases.length, refused: refused.size, actions: pool.length, drawn: targets.length },
    cases: targets.flatMap((target) => [target, cases.find(({ id }) => id === `${target.id}/twin`)]),
  };
}
