import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { CarriedEdit, Change, SuggestedFix } from '../../patch/fix-plan.js';
import { readPlan } from '../../patch/read-plan.js';
import { ExplainedError } from '../../portable/errors.js';
import { type VerifyOptions, verifyFixes } from '../../repair/verify-fixes.js';
import { applyFixes } from '../../repair/write/apply-fixes.js';
import { markVerified } from '../../reporter/write-report.js';
import type { ProjectPaths } from '../locate-project.js';
import { answer, CALL_MS, firstOf, NO_ARGUMENTS, PAGING, READS, RUNS, STOPS, stopped } from './answer.js';
import { LiveVerify } from './live-verify.js';
import type { SourceWriters } from './source-writers.js';

const CHOICE = {
  only: z.array(z.string()).optional().describe('Ids of fixes or findings, files, or file:line. By default every fix'),
  allowDirty: z.boolean().default(false).describe('Also write to files with uncommitted changes'),
};
const GIVES = 'Gives the result, or the state "running", after which you call wait_for_verify.';

const brief = ({ edits: _, fileHash: __, tests, ...change }: Change | SuggestedFix): object => ({
  ...change,
  tests: tests.length,
});

const briefCarried = ({ id, findingIds, file, line, hunk, renames, state }: CarriedEdit): object => ({
  id,
  findingIds,
  file,
  line,
  hunk,
  renames,
  state,
});

export function addFixTools(
  server: McpServer,
  project: ProjectPaths & { config?: string },
  writers: SourceWriters,
): void {
  const { root, reportDir } = project;
  const inTurn = (work: () => Promise<object>): Promise<CallToolResult> => writers.inTurn(work).then(answer);

  server.registerTool(
    'get_fixes',
    {
      description:
        "The source edits for the last run's confirmed heals, each with its diff, its state and the other code that it reaches; then suggestions, and renames carried to locators that no test reached, which are not in the patch.",
      inputSchema: z.strictObject(PAGING),
      annotations: READS,
    },
    ({ limit, offset }) => {
      const { fixes, suggestions, carried = [] } = readPlan(reportDir);
      return answer({
        fixes: firstOf(fixes.map(brief), limit, offset),
        suggestions: firstOf(suggestions.map(brief), limit, offset),
        carried: firstOf(carried.map(briefCarried), limit, offset),
      });
    },
  );

  server.registerTool(
    'apply_fixes',
    {
      description: 'Writes fixes to the source files, all or none. A suggestion is applied only when named by its id.',
      inputSchema: z.strictObject(CHOICE),
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    },
    (choice) =>
      inTurn(async () => {
        const { applied, alreadyApplied } = await applyFixes({ root, reportDir, ...choice });
        return { applied: applied.map(brief), alreadyApplied: alreadyApplied.map(brief) };
      }),
  );

  const verify = async (choice: Pick<VerifyOptions, 'only' | 'allowDirty' | 'signal'>): Promise<object> => {
    const onKept = (ids: string[]): Promise<void> => markVerified(reportDir, ids);
    const { verified, rolledBack, carried } = await verifyFixes({ ...project, ...choice, onKept });
    return {
      verified: verified.map((fix) => ({ ...brief(fix), state: 'verified' })),
      rolledBack: rolledBack.map(({ fix, failures }) => ({ fix: brief(fix), failures })),
      carried: {
        proven: carried.proven.map((edit) => briefCarried({ ...edit, state: 'verified' })),
        unproven: carried.unproven.map((fault) => ({ ...fault, edit: briefCarried(fault.edit) })),
      },
    };
  };
  const current = (): LiveVerify => {
    if (!writers.verify) throw new ExplainedError('No verify has been started. Call verify_fixes.');
    return writers.verify;
  };
  const next = (): Promise<CallToolResult> => current().next(CALL_MS).then(answer);

  server.registerTool(
    'verify_fixes',
    {
      description: `Runs the tests that the fixes mend or may reach, with the fixes in place and healing off, and then writes those that are proven. Carried renames are tried too. ${GIVES}`,
      inputSchema: z.strictObject(CHOICE),
      annotations: RUNS,
    },
    async (choice) => {
      await writers.inTurn(() => {
        writers.verify = new LiveVerify((signal) => verify({ ...choice, signal }));
      });
      return next();
    },
  );

  server.registerTool(
    'wait_for_verify',
    { description: `Waits a while for verify_fixes. ${GIVES}`, inputSchema: NO_ARGUMENTS, annotations: READS },
    next,
  );

  server.registerTool(
    'stop_verify',
    {
      description: 'Ends the verify that is under way. Its tests are stopped, and no unproven fix is written.',
      inputSchema: NO_ARGUMENTS,
      annotations: STOPS,
    },
    () => (current().isUnderWay ? current().stop().then(stopped) : next()),
  );
}
