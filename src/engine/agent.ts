import type { ElementAnswer, ElementOption, ElementQuestion } from './advisor.js';

/** A coding agent that answers a paused step. Everything that it is given is already free of typed values. */
export interface Agent {
  /** How long a pause may last. */
  limitMs: number;
  decide(question: AgentQuestion): Promise<ElementAnswer>;
}

export interface AgentQuestion extends ElementQuestion {
  /** The shape of the page's address. */
  address: string;
  /** What the rules found, and why they did not heal. */
  evidence: string[];
  /** Looks a locator up without acting. What it finds can then be checked and chosen. Throws if it cannot be read. */
  find(locator: string): Promise<Found>;
}

export interface Found {
  count: number;
  /** The first few, each with what the rules have against it. */
  elements: { option: ElementOption; objection: string | undefined }[];
}
