import type { Detector } from '../engine/detector.js';
import { agentChoice } from '../locate/choosers/agent-choice.js';
import { guess } from '../locate/choosers/guess.js';
import { modelChoice } from '../locate/choosers/model-choice.js';
import { assertionDrift } from './assertion-drift.js';
import { formState } from './form-state.js';
import { listbox } from './listbox.js';
import { locatorDrift } from './locator-drift.js';
import { overlay } from './overlay.js';
import { timing } from './timing.js';
import { tuckedAway } from './tucked-away.js';
import { viewport } from './viewport.js';

/**
 * In the order in which they are tried. The page must have finished and be in reach before a locator is doubted, and
 * the model is asked only when scrolling has not turned the element up either. What none of them knows is `unknown`.
 */
export const DETECTORS: readonly Detector[] = [
  timing,
  overlay,
  formState,
  listbox,
  locatorDrift,
  viewport,
  tuckedAway,
  modelChoice,
  agentChoice,
  guess,
  assertionDrift,
];
