import type { Node } from '@babel/types';
import type { SourceLocation } from '../../events/link.js';
import type { Use } from '../../events/worker-event.js';
import { addTo } from '../../portable/add-to.js';
import { escapePattern } from '../../portable/text.js';
import { cssName } from '../../selector/css.js';
import { anyOverlap } from '../apply-edits.js';
import type { Traced } from '../choose-edits.js';
import type { CarriedEdit, Fix, StepSite, Suite } from '../fix-plan.js';
import { agreedRenames } from '../rewrite/agreed-renames.js';
import { type Evidence, Guard } from '../rewrite/guard.js';
import { byOldName, type RenamedSpan, type Renaming, renamedSpans, withSpans } from '../rewrite/renamed-spans.js';
import { writeString } from '../rewrite/write-string.js';
import type { SourceFile } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { valueAt } from '../source/value.js';
import { toChange } from '../to-fixes.js';
import { RevealedValues } from '../trace/revealed-values.js';
import { isMethodCall } from '../trace/trace-chain.js';
import { findLocators, type LocatorString } from './find-locators.js';
import { HOLE, type Written } from './readings-of.js';
import { SettledLocators } from './settled-locators.js';
import { testFilesOf } from './test-files.js';

export interface CarryInput {
  suite: Suite;
  findings: Traced[];
  uses: Use[];
  fixes: Fix[];
  evidence: Evidence;
}

/** What the renames make of a piece of source within one string. The spans count from the piece's start. */
interface RenameSite {
  string: LocatorString;
  written: Written;
  shown: string;
  spans: RenamedSpan[];
}

/** The edits that carry the renames of confirmed heals to the locators about which the run said nothing. */
export function planCarried({ suite, findings, uses, fixes, evidence }: CarryInput): CarriedEdit[] {
  const learnt = agreedRenames(findings);
  if (learnt.length === 0) return [];
  const renaming = { renames: learnt.map(({ rename }) => rename), testIdAttributes: suite.testIdAttributes };
  const importers = importersOf(suite, renaming, evidence.sources);
  const strings = stringsIn(importers, evidence.sources);
  const sites = new Map<Node, RenameSite[]>();
  for (const site of strings.flatMap((string) => renameSitesIn(string, renaming)))
    addTo(sites, site.written.node, site);
  const needing = new Map<string, LocatorString[]>();
  for (const string of strings) if (string.step?.needsElement) addTo(needing, string.identity, string);
  const fixesIn = new Map<string, Fix[]>();
  for (const fix of fixes) addTo(fixesIn, fix.file, fix);
  const importersOfFile = new Map([...importers].map(([{ file }, tests]) => [file, tests]));
  const healsOf = new Map(learnt.map(({ rename, heals }) => [rename, heals]));
  const settled = new SettledLocators(findings, uses);
  const testFiles = [...new Set([...evidence.testFiles, ...[...importers.values()].flat()])];
  const guard = new Guard({ ...evidence, testFiles }, new RevealedValues(), testFiles);

  function editFor(all: RenameSite[]): CarriedEdit[] {
    const [{ written, shown, spans }] = all as [RenameSite];
    const { source, node } = written.text;
    const value = withSpans(written.value, spans);
    // A piece that is a renamed token in one string and something else in another has to stay.
    if (spans.length === 0 || all.some((other) => withSpans(written.value, other.spans) !== value)) return [];
    const renames = [...new Set(spans.flatMap((span) => span.renames))];
    if (settled.restOn(node) || all.some(({ string }) => renames.some(({ from }) => settled.repeat(string, from))))
      return [];
    const steps = stepsOf(all, needing);
    if (steps.length > 0 && steps.every(({ role }) => role === 'other')) return [];
    const edit = writeString(source, written.node, value);
    const planned = (fixesIn.get(source.file) ?? []).flatMap(({ edits }) => edits);
    // `verify` knows steps by their lines, so an edit must leave those where they are.
    if (edit.before.includes('\n') || anyOverlap([...planned, edit])) return [];
    if (spans.every(({ isNegated }) => isNegated) || guard.editText(written.text, [edit], 0).length === 0) return [];
    if (all.some((each) => each.written.through.some((reference) => guard.isAlsoData(reference)))) return [];
    const files = [source.file, ...steps.map(({ file }) => file)];
    const heals = renames.flatMap((rename) => healsOf.get(rename) ?? []);
    return [
      {
        ...toChange(source, [edit], heals),
        renames,
        words: wordsOf(withSpans(shown, spans)),
        steps,
        testLine: source.testAround(node)?.loc?.start.line,
        testFiles: [...new Set([...new Set(files)].flatMap((file) => importersOfFile.get(file) ?? []))],
        projects: suite.projects,
        state: 'unproven',
      },
    ];
  }
  return [...sites.values()].flatMap(editFor).sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}

/** Each file that may have a part in a locator with a renamed token, and the test files that import it. */
function importersOf(suite: Suite, { renames }: Renaming, sources: Sources): Map<SourceFile, string[]> {
  // In a string literal, the backslash of an escape is doubled.
  const spellings = renames.flatMap(({ from }) => [from, cssName(from).replaceAll('\\', '\\\\')]);
  const anySpelling = new RegExp(spellings.map(escapePattern).join('|'));
  const spelt = new Map<SourceFile, boolean>();
  const spellsOne = (source: SourceFile): boolean => {
    if (!spelt.has(source)) spelt.set(source, anySpelling.test(source.text));
    return spelt.get(source) === true;
  };
  const importers = new Map<SourceFile, string[]>();
  for (const test of testFilesOf(suite, sources)) {
    const reached = sources.reachable([], test);
    if (!reached.some(spellsOne)) continue;
    for (const source of reached) addTo(importers, source, test.file);
  }
  return importers;
}

function stringsIn(importers: Map<SourceFile, string[]>, sources: Sources): LocatorString[] {
  // What is worked out for one list of sites is remembered, so files with the same importers share theirs.
  const lists = new Map<string, SourceLocation[]>();
  return [...importers].flatMap(([source, tests]) => {
    const sites = lists.get(tests.join()) ?? tests.map((file) => ({ file, line: 0, column: 0 }));
    lists.set(tests.join(), sites);
    return source.calls
      .filter(isMethodCall)
      .flatMap((node) => findLocators({ ...valueAt({ source, node }, sources, [], sites), node }));
  });
}

function renameSitesIn(string: LocatorString, renaming: Renaming): RenameSite[] {
  const all = spansIn(string, renaming);
  let next = 0;
  return string.pieces.flatMap(({ shown, written }) => {
    const offset = next;
    next += shown.length;
    const spans = all
      .filter(({ start, end }) => start >= offset && end <= next)
      .map((span) => ({ ...span, start: span.start - offset, end: span.end - offset }))
      .filter(({ after }) => !after.includes(HOLE));
    return written ? { string, written, shown, spans } : [];
  });
}

function spansIn({ kind, pieces }: LocatorString, renaming: Renaming): RenamedSpan[] {
  const whole = pieces.map(({ shown }) => shown).join('');
  if (kind !== 'test-id') return kind === 'selector' ? renamedSpans(whole, renaming) : [];
  const rename = byOldName(renaming.renames)
    .get(whole)
    ?.find(({ of }) => of === 'test-id');
  return rename ? [{ start: 0, end: whole.length, after: rename.to, renames: [rename], isNegated: false }] : [];
}

/** The steps that use a piece and, if none of them needs an element, those that need one of the same locator. */
function stepsOf(renamed: RenameSite[], needing: Map<string, LocatorString[]>): StepSite[] {
  const own = renamed.map(({ string }) => string).filter(({ step }) => step);
  const alike = own.some(({ step }) => step?.needsElement) ? [] : own.map(({ identity }) => identity);
  const twins = new Set([...new Set(alike)].flatMap((identity) => needing.get(identity) ?? []));
  const sites = [...own, ...twins].flatMap((string): StepSite[] => {
    if (!string.step?.node.loc) return [];
    const { source, node, needsElement } = string.step;
    const role = twins.has(string) ? 'twin' : needsElement ? 'needs' : 'other';
    return [{ file: source.file, line: source.locationOf(node).line, endLine: string.step.node.loc.end.line, role }];
  });
  return [...new Map(sites.map((site) => [JSON.stringify(site), site])).values()];
}

/** Playwright shows a locator as code, which spells engines and positions in its own way. */
const wordsOf = (text: string): string[] =>
  [...new Set(text.match(/[\w-]+/g))].filter((word) => !/^(css|xpath|nth|-?\d+)$/.test(word));
