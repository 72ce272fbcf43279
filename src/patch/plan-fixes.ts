import { isSelenium } from '../selector/selenium/parts.js';
import { planCarried } from './carry/plan-carried.js';
import { chooseEdits, type Traced } from './choose-edits.js';
import { type FixPlan, PLAN_VERSION, type PlanInput, type SuggestedFix } from './fix-plan.js';
import type { Evidence } from './rewrite/guard.js';
import { Sources } from './source/sources.js';
import { suggestLocator, suggestProposal } from './suggest-locator.js';
import { suggestRemedy } from './suggest-remedy.js';
import { toFixes } from './to-fixes.js';
import { traceFinding } from './trace/trace-finding.js';
import { WorkingUses } from './trace/working-uses.js';

/**
 * Turns a run's findings into source edits. Each healed locator is traced to the source that made it (`trace/`), every
 * way of writing each of its alternatives there is listed (`rewrite/`), and the cheapest ways that agree are taken.
 */
export async function planFixes(input: PlanInput): Promise<FixPlan> {
  const { root, findings, uses, suite, isRepair, onCarryFault } = input;
  const sources = new Sources(root);
  const traced: Traced[] = findings.map((occurrence) => ({
    ...occurrence,
    ...traceFinding(occurrence.finding, sources),
  }));
  const healed = traced.filter(({ finding, confirmed }) => finding.outcome === 'healed' && confirmed);
  const proposed = traced.filter(({ finding }) => finding.outcome === 'proposed');
  const refused = traced.filter(({ finding }) => finding.outcome === 'refused');
  const worked = uses.map(({ use }) => use);
  const evidence: Evidence = {
    sources,
    working: new WorkingUses(worked, sources),
    testFiles: [...new Set([...findings, ...uses].flatMap(({ tests }) => tests.map(({ file }) => file)))],
  };
  const choices = chooseEdits(
    healed.filter((heal) => heal.finding.replacement && (isRepair || !isInMenu(heal))),
    refused,
    evidence,
  );
  const suggestions = [
    ...choices.flatMap((choice) => ('obstacle' in choice ? suggestLocator(choice.heal, choice.obstacle) : [])),
    ...healed.filter(isInMenu).flatMap((heal) => suggestLocator(heal, 'in-a-menu')),
    ...proposed.flatMap((heal) => suggestLocator(heal, 'proposed')),
    ...refused.flatMap((refusal) => (refusal.finding.proposal ? suggestProposal(refusal, evidence) : [])),
    ...[...healed, ...proposed, ...(isRepair ? refused : [])].flatMap((heal) =>
      heal.finding.suggestion ? suggestRemedy(heal, heal.finding.suggestion) : [],
    ),
  ];
  const mended = new Set(choices.filter((choice) => 'option' in choice).map(({ heal }) => heal));
  const unrepaired = healed.filter((heal) => !mended.has(heal)).flatMap(({ tests }) => tests.map(({ id }) => id));
  const fixes = toFixes(choices, evidence);
  const places = traced.flatMap(({ id, by }) => (by ? [[id, by.source.locationOf(by.node)] as const] : []));
  const plan: FixPlan = {
    version: PLAN_VERSION,
    fixes,
    suggestions: distinct(suggestions),
    unrepairedTests: [...new Set(unrepaired)],
    ...(places.length > 0 && { places: Object.fromEntries(places) }),
  };
  // A carried edit is proven by the steps of a run with healing off, which only Playwright tells.
  if (isRepair || traced.some(({ finding }) => isSelenium(finding.selector))) return plan;
  try {
    return { ...plan, carried: planCarried({ suite, findings: traced, uses: worked, fixes, evidence }) };
  } catch (error) {
    onCarryFault(error);
    return plan;
  }
}

// With only its locator changed, the step would lose the record by which the menu is known.
const isInMenu = ({ finding }: Traced): boolean =>
  finding.trail.some(({ remedy, result }) => remedy === 'open-menu' && result === 'worked');

// One step may have been slow in several tests, each by another amount. It gets one timeout, the longest.
function distinct(suggestions: SuggestedFix[]): SuggestedFix[] {
  const merged = new Map<string, SuggestedFix>();
  for (const next of suggestions.toSorted((a, b) => a.text.localeCompare(b.text, 'en', { numeric: true }))) {
    const key = next.kind === 'timeout' ? `${next.file}:${next.edits?.[0]?.start ?? `line ${next.line}`}` : next.id;
    const { findingIds = [], tests = [] } = merged.get(key) ?? {};
    merged.set(key, {
      ...next,
      findingIds: [...new Set([...findingIds, ...next.findingIds])],
      tests: [...tests, ...next.tests.filter(({ id }) => !tests.some((test) => test.id === id))],
    });
  }
  return [...merged.values()].sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}
