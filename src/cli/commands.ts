import type { Command } from './command.js';

export const COMMANDS: Record<string, { summary: string; load(): Promise<Command> }> = {};
