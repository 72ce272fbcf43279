import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';

export const CALL_MS = 45_000; // How long one tool call waits. A client that hears nothing for a minute gives up.

export const PAGING = {
  limit: z.int().min(1).max(500).default(25).describe('The most items of each list'),
  offset: z.int().min(0).default(0).describe('How many items of each list to skip'),
};

export const READS = { readOnlyHint: true, openWorldHint: false };
export const RUNS = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };
export const STOPS = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/** Every tool's schema is strict, since a dropped argument such as `dryRun` would change what a call does. */
export const NO_ARGUMENTS = z.strictObject({});

export const answer = (data: object): CallToolResult => ({ content: [{ type: 'text', text: JSON.stringify(data) }] });

export const stopped = (): CallToolResult => answer({ state: 'stopped' });

/** An agent's context is small, so a long list is cut and says by how much. */
export function firstOf<Item>(items: Item[], limit: number, offset = 0): { total: number; items: Item[] } {
  return { total: items.length, items: items.slice(offset, offset + limit) };
}
