import type { Command } from './command.js';

export const COMMANDS: Record<string, { summary: string; load(): Promise<Command> }> = {
  init: { summary: 'Set up an existing Playwright project', load: async () => (await import('./init.js')).init },
  apply: { summary: "Review and apply the last run's fixes", load: async () => (await import('./apply.js')).apply },
  verify: {
    summary: 'Apply the fixes, and keep those that pass with healing off',
    load: async () => (await import('./verify.js')).verify,
  },
  triage: { summary: "List the last run's failures by cause", load: async () => (await import('./triage.js')).triage },
  report: { summary: 'Rebuild and open the HTML report', load: async () => (await import('./report.js')).report },
  gate: {
    summary: 'Fail a build that has too many heals or warnings',
    load: async () => (await import('./gate.js')).gate,
  },
  history: {
    summary: "Show each locator's health, and each remedy's success rate",
    load: async () => (await import('./history.js')).history,
  },
  forget: {
    summary: 'Drop a wrong heal, so that it is not offered again',
    load: async () => (await import('./forget.js')).forget,
  },
  accept: {
    summary: 'Take a warned-of change as the new record',
    load: async () => (await import('./accept.js')).accept,
  },
  doctor: { summary: 'Check the set-up and the model', load: async () => (await import('./doctor.js')).doctor },
  corpus: {
    summary: 'Replay saved pages through the matcher, or add to them',
    load: async () => (await import('./corpus.js')).corpus,
  },
  mcp: { summary: 'Serve the last run to a coding agent', load: async () => (await import('./mcp.js')).mcp },
};
