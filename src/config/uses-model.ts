import type { Settings } from './schema.js';

/** Whether any role has a model. If none has, `src/agents` need not be loaded. */
export function usesModel(settings: Settings): boolean {
  const { model, locatorModel, triageModel, visionModel, rootCauseModel } = settings;
  return [model, locatorModel, triageModel, visionModel, rootCauseModel].some(Boolean);
}
