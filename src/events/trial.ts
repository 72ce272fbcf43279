import type { Replacement } from '../portable/replacements.js';
import type { AppEdit, Finding } from './finding.js';
import type { AgentLink } from './pause.js';

/** Names the file in which `repair` tells the workers what to try. No other run has it set. */
export const TRIAL_VARIABLE = 'PLAYWRIGHT_HEAL_TRIAL';

/** One run of `repair`, in which proposals are acted on. Tests and guesses go by their ids. */
export interface Trial {
  /** The tests that are known to fail as they are written. */
  failing: string[];
  /** For each test, the guesses that it is to pass over. */
  skipped: Record<string, string[]>;
  /** Guesses that the user has turned down, and those that the user has asked for. */
  rejected: string[];
  allowed: string[];
  /** A test goes on past a changed wording, address or request that looks meant. */
  mayExpect: boolean;
  /** The file that all the rounds share. It has the topic `WAITED`. */
  ledgerPath: string;
  /** Every step gets its whole timeout each time. */
  isPatient: boolean;
  /** Only if a coding agent has started the run. A step that the rules cannot settle then waits for its answer. */
  agent?: AgentLink | undefined;
}

/** The names of the steps that have had their whole time, and have not passed. */
export const WAITED = 'waited';

/** The same in each test and each run. */
export const nameOfStep = (
  project: string,
  { page, action, selector }: Pick<Finding, 'page' | 'action' | 'selector'>,
): string => JSON.stringify([project, page, action, selector]);

/** The repository's changes to the app. */
export interface AppHistory {
  /** The edit since that commit which has made this very replacement. */
  editOf(since: string, change: Replacement): Promise<AppEdit | undefined>;
  /** What took the place of a name or a text, in the latest change that replaced it. */
  successorOf(token: string): Promise<string | undefined>;
}

/** What may get a step going, best first, and the one that was tried. */
export interface Guesses {
  locator: string;
  candidates: Guess[];
  tried: string | undefined;
  /** Once these have been passed over, the step has guesses of another kind. */
  hasFallback?: boolean;
}

export interface Guess {
  /** The same for this locator and this element in any run. */
  id: string;
  /** The element, in one line. */
  element: string;
  /** Its new words pay, delete or send, so it is tried only if the user asks. */
  isHeld: boolean;
  /** It is held because the model takes its new words for another action instead. */
  isHeldByModel?: boolean;
}

export const whyHeld = ({ isHeldByModel }: Guess): string =>
  isHeldByModel ? 'the model takes its words to mean something else' : 'it may pay, delete or send';
