import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { CarriedEdit, Change, SuggestedFix } from '../../patch/fix-plan.js';
import { readPlan } from '../../patch/read-plan.js';
import { verifyFixes } from '../../repair/verify-fixes.js';
import { applyFixes } from '../../repair/write/apply-fixes.js';
import { markVerified } from '../../reporter/write-report.js';
import { answer, firstOf, PAGING, READS } from './answer.js';
import type { SourceWriters } from './source-writers.js';

const CHOICE = {
  only: z.array(z.string()).optional().describe('Ids of fixes or findings, files, or file:line. By default every fix'),
  allowDirty: z.boolean().default(false).describe('Also write to files with uncommitted changes'),
};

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
  project: { root: string; reportDir: string; config?: string },
  writers: SourceWriters,
): void {
  const { root, reportDir } = project;
  const inTurn = (work: () => Promise<object>): Promise<CallToolResult> => writers.inTurn(work).then(answer);

  server.registerTool(
    'get_fixes',
    {
      description:
        "The source edits for the last run's confirmed heals, each with its diff, its state and the other code that it reaches; then suggestions, and renames carried to locators that no test reached, which are not in the patch.",
      inputSchema: PAGING,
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
      inputSchema: CHOICE,
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    },
    (choice) =>
      inTurn(async () => {
        const { applied, alreadyApplied } = await applyFixes({ root, reportDir, ...choice });
        return { applied: applied.map(brief), alreadyApplied: alreadyApplied.map(brief) };
      }),
  );

  server.registerTool(
    'verify_fixes',
    {
      description:
        'Writes fixes to the source files and runs their tests against the app with healing off, which may take minutes. A fix whose tests pass stays and is marked verified; any other is rolled back. Carried renames are then tried, and kept only if proven.',
      inputSchema: CHOICE,
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
    },
    (choice, { signal, sendNotification, _meta }) =>
      inTurn(async () => {
        signal.throwIfAborted();
        const progressToken = _meta?.progressToken;
        let progress = 0;
        // A client that hears nothing for a minute gives up.
        const onOutput = (): void => {
          if (progressToken === undefined) return;
          sendNotification({ method: 'notifications/progress', params: { progressToken, progress: ++progress } }).catch(
            () => {},
          );
        };
        const onKept = (ids: string[]): Promise<void> => markVerified(reportDir, ids);
        const options = { ...project, ...choice, signal, onOutput, onKept };
        const { verified, rolledBack, carried } = await verifyFixes(options);
        return {
          verified: verified.map((fix) => ({ ...brief(fix), state: 'verified' })),
          rolledBack: rolledBack.map(({ fix, failures }) => ({ fix: brief(fix), failures })),
          carried: {
            proven: carried.proven.map((edit) => briefCarried({ ...edit, state: 'verified' })),
            unproven: carried.unproven.map((fault) => ({ ...fault, edit: briefCarried(fault.edit) })),
          },
        };
      }),
  );
}
