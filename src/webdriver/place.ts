import { SELENIUM_PROJECT } from '../events/test-report.js';

/** What all the tests of one process have in common. */
export interface Place {
  /** Where the memory and the report are, and what the paths of tests start from. By default the working folder. */
  root?: string;
  project: string;
  /** How often their file has been run before in this run. */
  fileRetry?: number;
}

/** WebdriverIO's workers fill this in before their first test. */
export const place: Place = { project: SELENIUM_PROJECT };
