// What a paused worker and the MCP server say to each other, as lines of JSON. One connection is one pause.
import type { Screenshot } from './finding.js';

export interface AgentLink {
  /** A socket in a folder of the user's own, or on Windows a named pipe. */
  socket: string;
  limitMs: number;
}

/** The worker's first line. */
export interface PausedStep {
  test: string;
  address: string;
  action: string;
  locator: string;
  intent: string | undefined;
  recorded: string | undefined;
  evidence: string[];
  /** Best first, under their numbers in `page`. The rules have nothing against them. */
  candidates: { number: number; element: string }[];
  page: string;
  picture: Screenshot | undefined;
}

export type AgentRequest =
  | { type: 'try'; locator: string }
  | { type: 'choose'; locator: string }
  | { type: 'choose'; candidate: number }
  | { type: 'decline' };

/** The worker's line for each request. After `goes-on` or `expired` it hangs up. */
export type PauseReply =
  | { type: 'found'; count: number; elements: { element: string; refused?: string }[] }
  | { type: 'refused'; why: string }
  | { type: 'goes-on' }
  | { type: 'expired' };
