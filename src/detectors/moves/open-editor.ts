import type { Applied } from '../../engine/detector.js';
import { until } from '../../engine/pause.js';
import { nameElement } from '../../match/name-element.js';
import { wasThere } from '../../match/was-there.js';
import { readSnapshot } from '../../snapshot/read-snapshot.js';
import { hasAppeared, isThere, REVEAL_MS } from '../has-appeared.js';
import { selectorOfNewStep } from '../step-for.js';
import { idOfMove, isPassedOver, type Move, showsFault } from './move.js';
import { readWith } from './walk.js';

/** The latest action now also opens a field in place of the text that the step looks for, as for a new item's name. */
export const openEditor: Move = async (situation, trial) => {
  const { look, record, driver, test, selector } = situation;
  const { before } = trial.tries.latestAction ?? {};
  const id = idOfMove(situation, 'editor');
  if (!before || 'tooMany' in before || !driver.requests || look.count > 0 || isPassedOver(trial, id)) return undefined;
  const match = record?.targets[0].kind === 'content' ? await readWith(situation) : undefined;
  const editor = match?.question.candidates.find(({ focused, kind }) => focused && kind === 'field');
  if (!record || !match || !editor || editor.context.dialog || wasThere(record, editor)) return undefined;
  const hasCome = !readSnapshot(before).elements.some(({ ref, visible }) => ref === editor.ref && visible);
  // An editor that the action's write waits for is a question, and Escape would be the answer "no".
  const isWriteMissing = (await test.baseline.firstDeparture())?.reason.key === 'write-missing';
  if (!hasCome || isWriteMissing || isThere(situation, match.candidates) || (await showsFault(situation)))
    return undefined;
  const own = await selectorOfNewStep(situation, match, editor.ref);
  if (!own) return undefined;

  const found = nameElement(editor);
  const leave = async (): Promise<Applied> => {
    await driver.keyboard?.pressEscape();
    if (!(await until(REVEAL_MS, () => hasAppeared(situation))))
      return { worked: false, why: { key: 'not-revealed' }, moot: true };
    return {
      ...{ worked: true, guess: id, did: `The text is now behind ${found}, which is open, and which Escape closes.` },
      suggestion: { kind: 'steps', place: 'before', steps: [{ gesture: 'escape-from', selector: own }] },
      comparison: { found, evidence: [] },
    };
  };
  const apply = (): Promise<Applied> => trial.tries.explore(situation, [], leave);
  return {
    problem: `${driver.dialect.toCode(selector)} may be hidden by an open field.`,
    remedies: [{ name: 'add-step', plan: 'close that field', tentative: true, apply }],
  };
};
