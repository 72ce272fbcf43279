import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { AgentRequest } from '../../events/pause.js';
import { ExplainedError } from '../../portable/errors.js';
import { sortArguments } from '../../repair/runner/sort-arguments.js';
import type { ProjectPaths } from '../locate-project.js';
import { runRepair } from '../repair/run-repair.js';
import { answer, CALL_MS, NO_ARGUMENTS, READS, RUNS, STOPS, stopped } from './answer.js';
import { chooseTests } from './choose-tests.js';
import { LiveRepair } from './live-repair.js';
import type { SourceWriters } from './source-writers.js';

const LONGEST_LOCATOR = 2000; // Characters. No locator that a test would hold is longer.
const MOST_PAUSE_SECONDS = 3600; // A test must not wait for ever for an agent that has gone.
const PAUSE_SECONDS = 300; // Enough for an agent to read the app's source before it answers.

const START = {
  tests: z
    .array(z.string().min(1))
    .default([])
    .describe("Files, folders, or file:line for one test, from the config's folder. By default every test"),
  grep: z.string().optional().describe('Only tests whose title matches this regular expression'),
  project: z.string().optional().describe('Only this Playwright project'),
  lastFailed: z.boolean().default(false).describe('Only the tests that failed or were healed in the last run'),
  allowDirty: z.boolean().default(false).describe('Also write to files with uncommitted changes'),
  pauseSeconds: z.int().min(1).max(MOST_PAUSE_SECONDS).default(PAUSE_SECONDS).describe('How long a test waits for you'),
};
const IN_PAUSE = { pause: z.int().describe('The number of the pause that this answers') };
const LOCATOR = z
  .string()
  .min(1)
  .max(LONGEST_LOCATOR)
  .describe("Such as getByRole('button', { name: 'Save' }), or a selector. It is looked up in the step's own frame");
const GIVES = 'Gives the next pause, the result, or the state "running", after which you call wait_for_repair.';

export function addRepairTools(
  server: McpServer,
  paths: ProjectPaths & { config?: string },
  writers: SourceWriters,
): void {
  let pauses = 0;
  const current = (): LiveRepair => {
    if (!writers.repair) throw new ExplainedError('No repair has been started. Call start_repair.');
    return writers.repair;
  };
  const next = async (): Promise<CallToolResult> => {
    const now = await current().next(CALL_MS);
    if (now.state !== 'paused') return answer(now);
    const { picture, ...step } = now.step;
    const image = picture ? [{ type: 'image' as const, data: picture.base64, mimeType: picture.type }] : [];
    return { content: [...answer({ ...now, step }).content, ...image] };
  };
  const tell = async (pause: number, request: AgentRequest): Promise<CallToolResult> => {
    const reply = await current().ask(pause, request);
    if (reply.type === 'goes-on') return next();
    const said = reply.type === 'refused' ? { refused: reply.why } : { count: reply.count, elements: reply.elements };
    return answer({ state: 'paused', pause, ...said });
  };

  server.registerTool(
    'start_repair',
    {
      description: `Runs one test or many against the app. A test pauses, with its clock stopped, at each step whose element the rules cannot settle, and shows you the evidence, the candidates, the page and a picture. At the end the edits are proven with healing off, and those that pass are written. ${GIVES}`,
      inputSchema: z.strictObject(START),
      annotations: RUNS,
    },
    async ({ lastFailed, allowDirty, pauseSeconds, ...choice }) => {
      const forRunner = sortArguments(chooseTests(choice, paths), paths.runner);
      const setting = { ...paths, forRunner, allowDirty, limitMs: Number.POSITIVE_INFINITY, write: () => {} };
      await writers.inTurn(() => {
        writers.repair = new LiveRepair(
          1000 * pauseSeconds,
          () => ++pauses,
          (agent, signal) =>
            runRepair(
              { ...setting, signal },
              { questions: undefined, fromLastRun: lastFailed, isPatient: false, agent },
            ),
        );
      });
      return next();
    },
  );

  server.registerTool(
    'wait_for_repair',
    { description: `Waits a while for the repair. ${GIVES}`, inputSchema: NO_ARGUMENTS, annotations: READS },
    next,
  );

  server.registerTool(
    'try_locator',
    {
      description:
        'Looks a locator up on the paused page, without acting. Gives what it finds, and for each element why the rules would refuse it, if they would.',
      inputSchema: z.strictObject({ ...IN_PAUSE, locator: LOCATOR }),
      annotations: READS,
    },
    ({ pause, locator }) => tell(pause, { type: 'try', locator }),
  );

  server.registerTool(
    'choose_element',
    {
      description: `Names the element that the paused step meant, by a candidate's number or a locator, and the step acts on it. If the rules have evidence against it, gives "refused" and the test stays paused. Choose only the same element with the same purpose. ${GIVES}`,
      inputSchema: z.strictObject({ ...IN_PAUSE, candidate: z.int().min(1).optional(), locator: LOCATOR.optional() }),
      annotations: RUNS,
    },
    ({ pause, candidate, locator }) => {
      if (candidate !== undefined && locator === undefined) return tell(pause, { type: 'choose', candidate });
      if (locator !== undefined && candidate === undefined) return tell(pause, { type: 'choose', locator });
      throw new ExplainedError('Give either candidate or locator.');
    },
  );

  server.registerTool(
    'decline_step',
    {
      description: `Leaves the paused step failed, because its element is gone, the change may be a bug, or you are unsure. The other tests go on. ${GIVES}`,
      inputSchema: z.strictObject(IN_PAUSE),
      annotations: RUNS,
    },
    ({ pause }) => tell(pause, { type: 'decline' }),
  );

  server.registerTool(
    'stop_repair',
    {
      description: 'Ends the repair that is under way. Its tests are stopped, and none of its edits is written.',
      inputSchema: NO_ARGUMENTS,
      annotations: STOPS,
    },
    () => (current().isUnderWay ? current().stop().then(stopped) : next()),
  );
}
