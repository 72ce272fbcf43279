/** Names the file in which `repair` gives the workers an experiment for each test, by its id. No other run has it set. */
export const EXPERIMENTS_VARIABLE = 'PLAYWRIGHT_HEAL_EXPERIMENTS';

/** One run of a test with some of the app's responses delayed. Nothing is healed in it. */
export interface Experiment {
  /** The lines of the requests, such as `GET /api/orders`. */
  delayed: 'all' | string[];
  /**
   * How long the test may wait for delayed responses in all, which is at least one whole delay unless it is 0. After
   * that, each is let through as soon as the test waits.
   */
  spareMs: number;
  holds: Hold[];
}

/** A step is held back until a request has been answered, as a wait in the test would do. */
export interface Hold {
  /** Ids, as in `StepTimes`. */
  step: string;
  request: string;
}

/** Something that an answer brought to the page while a step was held, and that a test could wait for. */
export type Arrival =
  /** The step's own locator, which now finds one element or several. */
  { of: 'step'; isList: boolean } | { of: 'page'; selector: string };
