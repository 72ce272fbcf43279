import type { SourceLocation } from '../events/link.js';
import { addTo } from '../portable/add-to.js';
import { isSearch } from '../selector/dialects.js';
import { planCarried } from './carry/plan-carried.js';
import { type Choice, chooseEdits, optionsFor, type Traced } from './choose-edits.js';
import {
  type Fix,
  type FixPlan,
  type Occurrence,
  PLAN_VERSION,
  type PlanInput,
  type SuggestedFix,
} from './fix-plan.js';
import { PlanningTime } from './planning-time.js';
import type { Evidence } from './rewrite/guard.js';
import { Refusals } from './rewrite/refusals.js';
import { keepChain } from './rewrite/rewrite-chain.js';
import { isSharedSite } from './shared-sites.js';
import { Sources } from './source/sources.js';
import { suggestLocator, suggestProposal } from './suggest-locator.js';
import { suggestRemedy } from './suggest-remedy.js';
import { toFixes } from './to-fixes.js';
import { RevealedValues } from './trace/revealed-values.js';
import { type TracedFinding, traceFinding } from './trace/trace-finding.js';
import { WorkingUses } from './trace/working-uses.js';

const PLANNING_MS = 30_000; // It holds up the end of the run. 2,000 files with heals take a third of this.

/**
 * Turns a run's findings into source edits. Each healed locator is traced to the source that made it (`trace/`), every
 * way of writing each of its alternatives there is listed (`rewrite/`), and the cheapest ways that agree are taken.
 * What there is no time for gets no edit, and is named in the plan.
 */
export async function planFixes(input: PlanInput): Promise<FixPlan> {
  const { root, findings, uses, suite, isRepair, onCarryFault } = input;
  const sources = new Sources(root);
  const worked = uses.map(({ use }) => use);
  const evidence: Evidence = {
    sources,
    working: new WorkingUses(worked, sources),
    testFiles: [...new Set([...findings, ...uses].flatMap(({ tests }) => tests.map(({ file }) => file)))],
    frozen: new Set(),
  };
  const time = new PlanningTime(Math.min(input.mostMs ?? PLANNING_MS, PLANNING_MS), evidence);
  const traced = findings.map(
    (occurrence): Traced => ({
      ...occurrence,
      ...(time.forSourceOf(occurrence, () => traceFinding(occurrence.finding, sources)) ?? untraced()),
    }),
  );
  const healed = traced.filter(({ finding, confirmed }) => finding.outcome === 'healed' && confirmed);
  const proposed = traced.filter(({ finding }) => finding.outcome === 'proposed');
  const refused = traced.filter(({ finding }) => finding.outcome === 'refused');
  const toMend = healed.filter((heal) => heal.finding.replacement);
  const { choices, fixes } = mend(toMend, refused, evidence, time);
  const late = new Set([...time.left].map(({ id }) => id));
  const isShared = (site: SourceLocation, heal: Occurrence): boolean => isSharedSite(input, site, heal);
  const suggestions = [
    ...choices.flatMap((choice) =>
      'obstacle' in choice ? suggestLocator(choice.heal, late.has(choice.heal.id) ? 'no-time' : choice.obstacle) : [],
    ),
    ...proposed.flatMap((heal) => suggestLocator(heal, 'proposed')),
    ...refused
      .filter(({ finding }) => finding.proposal)
      .flatMap((each) => time.forAll([each], () => suggestProposal(each, evidence)) ?? suggestLocator(each, 'review')),
    ...[...healed, ...proposed, ...(isRepair ? refused : [])].flatMap((heal) => {
      const { suggestion } = heal.finding;
      return (suggestion && time.forAll([heal], () => suggestRemedy(heal, suggestion, { sources, isShared }))) ?? [];
    }),
  ];
  const mended = new Set<Occurrence>(choices.filter((choice) => 'option' in choice).map(({ heal }) => heal));
  const unrepaired = healed.filter((heal) => !mended.has(heal)).flatMap(({ tests }) => tests.map(({ id }) => id));
  const left = [...time.left].filter((each) => !mended.has(each)).map(({ id }) => id);
  const places = traced.flatMap(({ id, by, query = by }) =>
    query ? [[id, query.source.locationOf(query.node)] as const] : [],
  );
  const plan: FixPlan = {
    version: PLAN_VERSION,
    fixes,
    suggestions: distinct(suggestions),
    unrepairedTests: [...new Set(unrepaired)],
    ...(places.length > 0 && { places: Object.fromEntries(places) }),
    ...(left.length > 0 && { unplanned: [...new Set(left)] }),
  };
  // A carried edit is proven by the steps of a run with healing off, which only Playwright tells.
  if (isRepair || traced.some(({ finding }) => isSearch(finding.selector))) return plan;
  try {
    // A rename must not be carried into the source of a finding that was left.
    const carried =
      left.length === 0 &&
      time.forAll([], () => planCarried({ suite, findings: traced, uses: worked, fixes, evidence }));
    if (carried) return { ...plan, carried };
    onCarryFault(new Error('The time for planning ran out before the suite was searched.'));
  } catch (error) {
    onCarryFault(error);
  }
  return plan;
}

const untraced = (): TracedFinding => ({ segments: [], alternatives: [], typed: new RevealedValues() });

function mend(
  heals: Traced[],
  refused: Traced[],
  evidence: Evidence,
  time: PlanningTime,
): { choices: Choice[]; fixes: Fix[] } {
  const refusals = new Refusals();
  for (const refusal of heals.length > 0 ? refused : []) {
    const harms = time.forSourceOf(refusal, () => optionsFor(refusal, new Refusals(), evidence));
    refusals.add(refusal.finding, keepChain(refusal.segments), harms ?? []);
  }
  const listed = heals.map((heal) => ({
    heal,
    options: time.forEditsOf(heal, () => optionsFor(heal, refusals, evidence)) ?? [],
  }));
  const planned = time.forAll(heals, () => {
    const choices = chooseEdits(listed, refusals);
    return { choices, fixes: toFixes(choices, evidence) };
  });
  return planned ?? { choices: heals.map((heal) => ({ heal, obstacle: 'no-time' })), fixes: [] };
}

// One step may have been slow in several tests, each by another amount. It gets one timeout, the longest.
function distinct(suggestions: SuggestedFix[]): SuggestedFix[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const alike = new Map<string, SuggestedFix[]>();
  for (const next of suggestions.toSorted((a, b) => compare(a.text, b.text)))
    addTo(
      alike,
      next.kind === 'timeout' ? `${next.file}:${next.edits?.[0]?.start ?? `line ${next.line}`}` : next.id,
      next,
    );
  return [...alike.values()]
    .map((same) => ({
      ...(same.at(-1) as SuggestedFix),
      findingIds: [...new Set(same.flatMap(({ findingIds }) => findingIds))],
      tests: [...new Map(same.flatMap(({ tests }) => tests).map((test) => [test.id, test])).values()],
    }))
    .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}
