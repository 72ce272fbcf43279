import type { Detector } from '../engine/detector.js';
import { agentChoice } from '../locate/choosers/agent-choice.js';
import { guess } from '../locate/choosers/guess.js';
import { modelChoice } from '../locate/choosers/model-choice.js';
import { assertionDrift } from './assertion-drift.js';
import { formState } from './form-state.js';
import { hoverOrMenu } from './hover-or-menu.js';
import { locatorDrift } from './locator-drift.js';
import { overlay } from './overlay.js';
import { timing } from './timing.js';
import { viewport } from './viewport.js';

/** Only a run of `repair` loads a move. */
function move(name: keyof typeof import('./moves/index.js'), failureClass: Detector['class']): Detector {
  return {
    class: failureClass,
    isMove: true,
    async detect(situation) {
      const { trial } = situation.test;
      return trial && !trial.tries.hasEnded ? (await import('./moves/index.js'))[name](situation, trial) : undefined;
    },
  };
}

/**
 * In the order in which they are tried. The page must have finished and be in reach before a locator is doubted, and
 * the model is asked only when scrolling has not turned the element up either. What none of them knows is `unknown`.
 */
export const DETECTORS: readonly Detector[] = [
  timing,
  overlay,
  formState,
  move('listbox', 'form-state'),
  locatorDrift,
  viewport,
  move('newRoute', 'unknown'),
  move('otherWidget', 'locator-drift'),
  move('newField', 'unknown'),
  move('newWording', 'assertion-drift'),
  move('newName', 'assertion-drift'),
  move('openEditor', 'unknown'),
  move('finishAction', 'unknown'),
  move('needlessStep', 'locator-drift'),
  hoverOrMenu,
  move('newWay', 'viewport'),
  modelChoice,
  agentChoice,
  guess,
  assertionDrift,
];
