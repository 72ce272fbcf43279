import type { Node } from '@babel/types';
import { addTo } from '../portable/add-to.js';
import { partsOf } from '../selector/playwright/calls.js';
import { anyOverlap, applyEdits } from './apply-edits.js';
import type { Occurrence } from './fix-plan.js';
import { agreedRenames } from './rewrite/agreed-renames.js';
import { chooseJointly } from './rewrite/choose-jointly.js';
import { type Evidence, Guard } from './rewrite/guard.js';
import { ItemCalls, withoutOneItemEdits } from './rewrite/item-calls.js';
import { lostItems, withWholeList } from './rewrite/keep-lists.js';
import { type Claim, COST, editsOf, type Option } from './rewrite/option.js';
import type { Refusals } from './rewrite/refusals.js';
import { rewriteBy } from './rewrite/rewrite-by.js';
import { keepChain, rewriteChain } from './rewrite/rewrite-chain.js';
import { rewriteQuery } from './rewrite/rewrite-query.js';
import type { SourceFile } from './source/source-file.js';
import type { TracedFinding } from './trace/trace-finding.js';

export type Traced = Occurrence & TracedFinding;

/** The edits for one healed locator, or why there are none. */
export type Choice = { heal: Traced } & (
  | { option: Option }
  | { obstacle: 'disagreement' | 'no-safe-edit' | 'no-time' }
);

/** The ways to write a heal, cheapest first, that hide no refusal. */
export type Listed = { heal: Traced; options: Option[] };

/** Finds the edits that mend the most heals, agree with each other, and lead no refused locator to a rejected element. */
export function chooseEdits(listed: Listed[], refusals: Refusals): Choice[] {
  const isUseful = (option: Option): boolean =>
    editsOf(option).length > 0 && refusals.harmsAmong(option.claims).length === 0;
  const general = withoutOneItemEdits(listed.map(({ options }) => options));
  const lists = listed.map(({ heal }, index) => [
    ...(general[index] ?? []).filter(isUseful),
    // A heal that gets no fix must not be changed by another's: nobody has seen what that selector would find.
    { ...keepChain(heal.segments), cost: COST.noFix },
  ]);
  const chosen = chooseJointly(lists, (edits) => [...refusals.harmsAmong(edits), ...unsoundAmong(edits)]);
  return listed.map(({ heal }, index) => {
    const option = chosen[index];
    if (option && editsOf(option).length > 0) return { heal, option };
    return { heal, obstacle: (lists[index]?.length ?? 0) > 1 ? 'disagreement' : 'no-safe-edit' };
  });
}

/** Every way of writing each of a finding's alternatives into its source, cheapest first. */
export function optionsFor(traced: Traced, refusals: Refusals, evidence: Evidence): Option[] {
  const { finding, segments, alternatives, typed, by, query } = traced;
  const renames = agreedRenames([traced]).map(({ rename }) => rename);
  const stale = typed.reveal(finding.selector);
  const files = [...finding.stack, ...finding.chain.flatMap(({ stack }) => stack)].map(({ file }) => file);
  const guard = new Guard(
    evidence,
    typed,
    files,
    new ItemCalls(
      segments,
      renames.map(({ to }) => to),
    ),
  );
  const [link] = segments[0]?.links ?? [];
  const rewrite = (selector: string): Option[] => {
    if (by && link) return rewriteBy(by, link, selector, guard);
    if (query && link) return rewriteQuery(query.text, link, selector, guard);
    return rewriteChain(segments, partsOf(selector), guard);
  };
  return alternatives
    .flatMap((alternative) => [withWholeList(stale, alternative, renames) ?? [], alternative].flat())
    .flatMap((alternative, rank) => {
      const { selector, brittle } = alternative;
      const cost = rank + (brittle ? COST.brittle : 0) + lostItems(stale, selector) * COST.dropListItem;
      return rewrite(selector)
        .filter((option) => !refusals.wouldHide(option, finding, alternative))
        .map((option) => ({ ...option, cost: option.cost + cost, brittle }));
    })
    .sort((a, b) => a.cost - b.cost);
}

/** The backstop: no two edits overlap, and every edited file still parses. */
function unsoundAmong(edits: Map<Node, Claim>): Claim[][] {
  const bySource = new Map<SourceFile, Claim[]>();
  for (const claim of edits.values()) addTo(bySource, claim.source, claim);
  return [...bySource].flatMap(([source, claims]) => {
    const isSound = (some: Claim[]): boolean => {
      const all = some.flatMap((claim) => claim.edits);
      return !anyOverlap(all) && source.acceptsText(applyEdits(source.text, all));
    };
    if (isSound(claims)) return [];
    // What remains after all that is not to blame has been taken out.
    const without = (some: Claim[], claim: Claim): Claim[] => some.filter((other) => other !== claim);
    return [
      claims.reduce(
        (some, claim) => (some.length === 1 || isSound(without(some, claim)) ? some : without(some, claim)),
        claims,
      ),
    ];
  });
}
