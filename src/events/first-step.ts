/** `doctor` sets this variable to have a test stopped at its first step. */
export const FIRST_STEP_VARIABLE = 'PLAYWRIGHT_HEAL_FIRST_STEP';

/** The annotation by which that test names the step. */
export const INTERCEPTED = 'heal-intercepted';
