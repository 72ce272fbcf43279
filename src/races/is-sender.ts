import type { StepKind } from '../events/step-times.js';

/** Whether a step of this kind can make the app send a request. */
export const isSender = (kind: StepKind): boolean => kind === 'action' || kind === 'load';
