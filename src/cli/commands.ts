/** Each has its summary, and loads the module that exports it under its name. */
export const COMMANDS: Record<string, [string, () => Promise<Record<string, Command>>]> = {
  init: ['Set up an existing Playwright project', () => import('./init.js')],
  repair: ['Turn a red suite into a proven patch', () => import('./repair.js')],
  learn: ['Build records from the traces of passed tests', () => import('./learn.js')],
  apply: ["Review and apply the last run's fixes", () => import('./apply.js')],
  verify: ['Apply the fixes, and keep those that pass with healing off', () => import('./verify.js')],
  triage: ["List the last run's failures by cause", () => import('./triage.js')],
  report: ['Rebuild and open the HTML report', () => import('./report.js')],
  gate: ['Fail a build that has too many heals or warnings', () => import('./gate.js')],
  history: ["Show each locator's health, and each remedy's success rate", () => import('./history.js')],
  forget: ['Drop a wrong heal, so that it is not offered again', () => import('./forget.js')],
  accept: ['Take a warned-of change as the new record', () => import('./accept.js')],
  doctor: ['Check the set-up and the model', () => import('./doctor.js')],
  corpus: ['Replay saved pages through the matcher, or add to them', () => import('./corpus.js')],
  run: ['Run and report a Selenium suite under a runner other than Mocha', () => import('./run.js')],
  mcp: ['Serve the last run to a coding agent', () => import('./mcp.js')],
};

export const loadCommand = async (name: string): Promise<Command | undefined> =>
  Object.hasOwn(COMMANDS, name) ? (await COMMANDS[name]?.[1]())?.[name] : undefined;

/** One subcommand. Its module is loaded only when it is asked for. */
export interface Command {
  /** What `--help` prints. */
  help: string;
  /** Gives the exit status: 0 for success, 1 for a result that should fail a build. */
  run(args: string[]): Promise<number>;
}
