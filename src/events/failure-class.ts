export const FAILURE_CLASSES = [
  'locator-drift',
  'timing',
  'overlay',
  'viewport',
  'form-state',
  'assertion-drift',
  'unknown',
] as const;

export type FailureClass = (typeof FAILURE_CLASSES)[number];
