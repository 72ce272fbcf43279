import type { FailureClass } from '../events/failure-class.js';
import type { Diagnosis } from '../events/finding.js';
import type { KnownHeal } from './known-heals.js';
import type { Situation } from './situation.js';
import type { Outcome } from './step.js';

/** Recognises one class of failure. Detecting only looks: the page changes when the engine applies a remedy. */
export interface Detector {
  class: FailureClass;
  detect(situation: Situation): Promise<Detection | undefined>;
}

type Details = Partial<Pick<Diagnosis, 'by' | 'confidence' | 'replacement' | 'suggestion' | 'comparison' | 'proposal'>>;

export interface Detection extends Details {
  /** What is wrong, as a sentence. */
  problem: string;
  /** What may be done about it, best first. */
  remedies: Remedy[];
  /** A remedy that exists for this class but is not safe here, and why. */
  withheld?: { remedy: string; why: string };
  /** The element that the report's picture should outline. */
  shows?: number;
  /** The app is not answering, which counts towards the circuit breaker. */
  appIsDown?: boolean;
}

export type Found = Detection & { class: FailureClass };

export interface Remedy {
  name: string;
  /** What it would do, for `observe`. */
  plan: string;
  /** It spends time waiting, so an open circuit breaker stops it. */
  waits?: boolean;
  /** Only trying it shows whether the problem is real, so without a try nothing is claimed. */
  tentative?: boolean;
  apply(): Promise<Applied>;
}

export type Applied =
  /** `moot`: the problem went away, and the step's trouble is another. */
  | { worked: false; why: string; moot?: boolean }
  | (Details & {
      worked: true;
      /** What was done, as a sentence. */
      did: string;
      /** The step goes on with this heal's first selector. */
      heal?: KnownHeal;
      /** The remedy has settled the step, and this is its outcome. */
      outcome?: Outcome;
    });
