export const PICTURE_MS = 1500; // A report is not worth a longer wait.
export const STEP_DEPTH = 40; // Frames of a step. Enough to reach the runner through any helpers.
