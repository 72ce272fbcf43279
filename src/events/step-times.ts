import type { SourceLocation } from './link.js';

/** When the steps of one attempt ran, and when the app's requests were answered. Times are in milliseconds. */
export interface StepTimes {
  /** In the order in which they began. */
  steps: TimedStep[];
  requests: TimedRequest[];
  /** When the test's body ended. */
  endedAt: number;
}

/** A `check` waits for what it asks for. A `read` takes what is there, and a `load` leaves the page. */
export type StepKind = 'action' | 'load' | 'read' | 'check';

export interface TimedStep {
  /** The same in every run of its test. */
  id: string;
  kind: StepKind;
  /** Such as `count`, `click` or `keyboard.press`. */
  action: string;
  /** As code; empty for a step that has none. */
  locator: string;
  /** The user's frames, innermost first. */
  stack: SourceLocation[];
  calledAt: number;
  /** When it was sent to the browser. An action first waits for its element. */
  beganAt: number;
  /** It has none if it has waited in vain, or was still waiting. */
  endedAt?: number | undefined;
  /** For how long `repair` kept it back for the effect of the action before. */
  heldMs?: number | undefined;
  /** It is the first action whose effect is not that of the green runs, or it entered a value that did not stay. */
  wentWrong?: boolean | undefined;
}

/** A `fetch` or an XHR to the app's own site. Of several with one id, only the last is listed. */
export interface TimedRequest {
  /** The same in every run of its test. */
  id: string;
  /** Such as `GET /api/orders/*` or `POST /graphql (AddTag)`. */
  line: string;
  isWrite: boolean;
  /** The id of the last action or load before it was sent. */
  sender: string;
  /** What follows the path that `line` shows. */
  ending: '' | '/' | '?' | '/?';
  answeredAt?: number | undefined;
  /** The page has cancelled it, or has been left. */
  calledOffAt?: number | undefined;
}

/** For each request by its id: the first step by whose end every green run had its answer, or `null` if there is none. */
export type AnswerOrder = Record<string, FirstStep | null>;

export interface FirstStep {
  step: string;
  /** How long it took, if it was kept waiting until the answer came. */
  waitedMs?: number | undefined;
  /** It is a `waitForResponse`, which this answer ended. */
  isItsAnswer?: true;
}

/** A step that ran ahead of an answer, as a report shows it. */
export interface ShownRace {
  /** As code, such as `getByRole('row').count()`. */
  step: string;
  /** Left out if no frame of the step is the user's. */
  location?: SourceLocation | undefined;
  request: string;
  /** How far ahead it ran; `null` if the answer never came. It is negative for a wait that began after its answer. */
  ms: number | null;
  sentence: string;
}
