import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { NO_HISTORY, narrowHistory, readHealth } from '../../memory/read-health.js';
import { readMemory } from '../../memory/with-memory.js';
import { detailFindings } from '../../reporter/detail-findings.js';
import { readLog } from '../../reporter/read-log.js';
import { listFailures, readSummary } from '../../reporter/read-summary.js';
import { summarise } from '../../reporter/summarise.js';
import type { SummaryFinding } from '../../reporter/summary.js';
import type { ProjectPaths } from '../locate-project.js';
import { answer, firstOf, PAGING, READS } from './answer.js';

const TESTS_SHOWN = 20; // The rest are counted, and are in the report.

const brief = (finding: SummaryFinding): object => ({ ...finding, tests: finding.tests.length });

/** Each call reads the files again, so that one server outlives many runs. */
export function addFindingTools(server: McpServer, { reportDir, memoryFile }: ProjectPaths): void {
  server.registerTool(
    'list_failures',
    {
      description:
        "The last run's failures grouped by root cause, with suspect commits, then its heals and warnings. A refusal may be a real bug in the app. Start here.",
      inputSchema: z.strictObject(PAGING),
      annotations: READS,
    },
    ({ limit, offset }) => {
      const summary = readSummary(reportDir);
      const { causes, healable, undiagnosed, ...run } = listFailures(summary);
      const page = (items: object[]): object => firstOf(items, limit, offset);
      const withOutcome = (wanted: string): object =>
        page(summary.findings.filter(({ outcome }) => outcome === wanted).map(brief));
      return answer({
        ...run,
        causes: page(causes.map((cause) => ({ ...cause, findings: firstOf(cause.findings.map(brief), limit) }))),
        undiagnosed: page(undiagnosed),
        healed: withOutcome('healed'),
        proposed: page(healable.map(brief)),
        warnings: withOutcome('warning'),
        degraded: summary.degraded,
      });
    },
  );

  server.registerTool(
    'get_finding',
    {
      description:
        'One finding in full: the recorded and the found element, the evidence, the runner-up, candidate selectors, the remedies tried, its cause, its fixes and a picture.',
      inputSchema: z.strictObject({ id: z.string().describe('From list_failures') }),
      annotations: READS,
    },
    ({ id }) => {
      const log = readLog(reportDir);
      const summary = summarise(log);
      const found = detailFindings(log, summary).filter((finding) => finding.id === id);
      if (found.length === 0)
        throw new Error(`The last run has no finding with the id ${id}. list_failures shows the ids.`);
      const findings = found.map(({ picture: _, comparison, tests, ...finding }) => ({
        ...finding,
        comparison: comparison && {
          ...comparison,
          recordedPicture: undefined,
          recordedSketch: undefined,
          foundSketch: undefined,
        },
        tests: firstOf(tests, TESTS_SHOWN),
      }));
      const { content } = answer({ findings, causes: summary.causes.filter((cause) => cause.findings.includes(id)) });
      const pictures = found.flatMap(({ picture }) =>
        picture ? [{ type: 'image' as const, data: picture.base64, mimeType: picture.type }] : [],
      );
      return { content: [...content, ...pictures] };
    },
  );

  server.registerTool(
    'get_history',
    {
      description:
        "Each locator's health (failing, degraded, healthy), the repeat offenders, each remedy's success rate and the last runs' counts.",
      inputSchema: z.strictObject({
        text: z.string().default('').describe('Only locators whose code or file holds this'),
        ...PAGING,
      }),
      annotations: READS,
    },
    ({ text, limit, offset }) => {
      const { locators, repeatOffenders, ...rest } = narrowHistory(
        readMemory(memoryFile, readHealth) ?? NO_HISTORY,
        text,
      );
      return answer({
        locators: firstOf(locators, limit, offset),
        repeatOffenders: firstOf(repeatOffenders, limit, offset),
        ...rest,
      });
    },
  );
}
