export const STEP_DEPTH = 40; // Frames of a step. Enough to reach the runner through any helpers.
