import * as z from 'zod/mini';
import { FAILURE_CLASSES } from '../events/finding.js';
import { DOUBTS } from '../reasons/reason.js';

const about = <Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema =>
  schema.check(z.describe(description));
const count = (): z.ZodMiniInt => z.int().check(z.minimum(0));
const maybeText = (): z.ZodMiniNullable<z.ZodMiniString> => z.nullable(z.string());

const counts = z.object({ healed: count(), proposed: count(), refused: count(), warnings: count() });

const test = z.object({ title: z.string(), file: z.string(), line: count(), project: z.string() });

const finding = z.object({
  id: about(
    'The same in every run. It appears twice only if tests met it with different outcomes or causes.',
    z.string(),
  ),
  class: z.enum(FAILURE_CLASSES),
  outcome: z.enum(['healed', 'proposed', 'refused', 'warning']),
  state: about(
    'A heal is confirmed when its test passed, and verified when its fix passed with healing off.',
    z.enum(['unconfirmed', 'confirmed', 'verified']),
  ),
  forgotten: about(
    'Only on a heal or a proposal that the command forget has dropped since the run.',
    z.optional(z.literal(true)),
  ),
  by: z.enum(['rules', 'memory', 'model']),
  chosenByModel: about('The model chose this heal, in this run or in the one that it is remembered from.', z.boolean()),
  locator: about('As code; empty for a step that has none.', z.string()),
  replacement: about('As code. On a refusal it is only a suggestion.', maybeText()),
  proposal: about(
    'Only on a refusal whose replacement is probably right: the element, why it was not healed, and what to check.',
    z.optional(z.object({ candidate: z.string(), doubt: z.enum(DOUBTS), why: z.string(), check: z.string() })),
  ),
  effect: about(
    'Only on a confirmed heal that an action followed: what the app did as on the green run, and what was not checked.',
    z.optional(z.string()),
  ),
  confidence: z.number(),
  reason: z.string(),
  explanation: about(
    'Only on a refusal: the parts of reason. What changed in the app, how that is known, and what to do.',
    z.optional(z.object({ change: z.string(), evidence: z.array(z.string()), advice: z.string() })),
  ),
  likelyBug: about(
    'Only on a refusal where the app shows a fault, and has not merely changed.',
    z.optional(z.literal(true)),
  ),
  reasonKey: about(
    'Only on a refusal or a warning: a name for the reason, such as known-rival. New ones may be added.',
    z.optional(z.string()),
  ),
  location: about(
    "Where the locator is defined, relative to the config's folder.",
    z.object({ file: z.string(), line: count(), column: count() }),
  ),
  tests: z.array(test),
  runs: about('In how many runs it has come up since it was last gone, this one included.', count()),
  cause: about('The key of an entry in causes.', maybeText()),
});

const suspect = z.object({
  commit: about('null for uncommitted changes.', maybeText()),
  subject: z.string(),
  removed: z.array(z.string()),
  files: z.array(z.string()),
});

const cause = z.object({
  key: z.string(),
  summary: z.string(),
  evidence: z.array(z.string()),
  findings: about('The ids of the refusals that share this cause.', z.array(z.string())),
  tests: count(),
  lastGreenCommit: maybeText(),
  suspects: about('Commits since the last green one that removed what a locator asks for.', z.array(suspect)),
  gitNote: about('Why git could not be searched.', maybeText()),
  modelNote: maybeText(),
});

const carried = z.object({
  id: z.string(),
  file: z.string(),
  line: count(),
  renames: z.array(z.object({ of: z.enum(['class', 'id', 'test-id', 'attribute']), from: z.string(), to: z.string() })),
  state: z.enum(['unproven', 'verified']),
});

const flaky = z.object({
  test,
  passed: about('It passed on a retry.', z.boolean()),
  reason: z.string(),
  race: about(
    'The step that ran ahead of an answer; null if none did.',
    z.nullable(
      z.object({
        step: about('As code.', z.string()),
        location: z.optional(z.object({ file: z.string(), line: count(), column: count() })),
        request: z.string(),
        ms: about(
          'How far ahead. It is null if no answer came, and negative for a wait that began too late.',
          z.nullable(z.int()),
        ),
      }),
    ),
  ),
});

/** The one definition of summary.json: its type, the check that the commands make, and the published JSON Schema. */
export const SUMMARY = z.object({
  version: z.literal(1),
  runId: z.string(),
  commit: maybeText(),
  startedAt: z.string(),
  finishedAt: z.string(),
  mode: z.enum(['on', 'observe']),
  status: about("Playwright's.", z.enum(['passed', 'failed', 'timedout', 'interrupted'])),
  incomplete: about(
    'Only after a merge that lacks a shard, or has one that was cut short: which one. The counts are then too low.',
    z.optional(z.string()),
  ),
  tests: about(
    'total includes skipped tests; healed are the passed tests that needed a heal.',
    z.object({ total: count(), passed: count(), healed: count(), failed: count() }),
  ),
  ...counts.shape,
  byClass: z.record(z.enum(FAILURE_CLASSES), counts),
  fixes: about('The edits in heal.patch.', z.object({ total: count(), local: count(), shared: count() })),
  affectedFiles: z.array(z.string()),
  carried: about(
    'Only if there are any: renames carried to locators that no test reached. They are not in heal.patch.',
    z.optional(z.array(carried)),
  ),
  tokens: z.object({ calls: count(), input: count(), output: count(), total: count(), cost: z.nullable(z.number()) }),
  degraded: z.array(z.object({ part: z.string(), reason: z.string() })),
  findings: z.array(finding),
  causes: z.array(cause),
  flaky: about(
    'Only if there are any: tests that failed by a race, or failed and then passed.',
    z.optional(z.array(flaky)),
  ),
  undiagnosed: about('Tests that failed with no refusal: outside any step, or with healing off.', z.array(test)),
});

export type Summary = z.infer<typeof SUMMARY>;
export type SummaryFinding = z.infer<typeof finding>;
export type Cause = z.infer<typeof cause>;
export type Flaky = z.infer<typeof flaky>;
export type Suspect = z.infer<typeof suspect>;
export type Counts = z.infer<typeof counts>;
