import type { Finding } from '../events/finding.js';
import { partsOf } from '../selector/playwright/calls.js';
import { anyOverlap, applyEdits } from './apply-edits.js';
import type { Occurrence } from './fix-plan.js';
import { agreedRenames } from './rewrite/agreed-renames.js';
import { chooseJointly } from './rewrite/choose-jointly.js';
import { couldHide } from './rewrite/could-hide.js';
import { type Evidence, Guard } from './rewrite/guard.js';
import { ItemCalls, withoutOneItemEdits } from './rewrite/item-calls.js';
import { lostItems, withWholeList } from './rewrite/keep-lists.js';
import { agree, editsOf, type Option } from './rewrite/option.js';
import { rewriteBy } from './rewrite/rewrite-by.js';
import { keepChain, rewriteChain } from './rewrite/rewrite-chain.js';
import { COST } from './thresholds.js';
import type { TracedFinding } from './trace/trace-finding.js';

export type Traced = Occurrence & TracedFinding;

/** The edits for one healed locator, or why there are none. */
export type Choice = { heal: Traced } & ({ option: Option } | { obstacle: 'disagreement' | 'no-safe-edit' });

/** Finds the edits that mend the most heals, agree with each other, and lead no refused locator to a rejected element. */
export function chooseEdits(heals: Traced[], refusals: Traced[], evidence: Evidence): Choice[] {
  const harms = refusals
    .flatMap((refusal) => optionsFor(refusal, [], evidence))
    .filter((option) => editsOf(option).length > 0);
  const isHarmful = (all: Option): boolean =>
    harms.some(({ claims }) =>
      [...claims].every(([node, { signature }]) => (all.claims.get(node)?.signature ?? '') === signature),
    );
  const refused = refusals.map(({ finding, segments }) => ({ finding, source: keepChain(segments) }));
  const general = withoutOneItemEdits(heals.map((heal) => optionsFor(heal, refused, evidence)));
  const lists = heals.map((heal, index) => [
    ...(general[index] ?? []).filter((option) => editsOf(option).length > 0 && !isHarmful(option)),
    // A heal that gets no fix must not be changed by another's: nobody has seen what that selector would find.
    { ...keepChain(heal.segments), cost: COST.noFix },
  ]);
  const chosen = chooseJointly(lists, (all) => isHarmful(all) || !isSound(all));
  return heals.map((heal, index) => {
    const option = chosen[index];
    if (option && editsOf(option).length > 0) return { heal, option };
    return { heal, obstacle: (lists[index]?.length ?? 0) > 1 ? 'disagreement' : 'no-safe-edit' };
  });
}

/** A step that stayed failed, and the source of its locator. */
interface Refused {
  finding: Finding;
  source: Option;
}

function optionsFor(traced: Traced, refused: Refused[], evidence: Evidence): Option[] {
  const { finding, segments, alternatives, typed, by } = traced;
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
  const rewrite = (selector: string): Option[] =>
    by && link ? rewriteBy(by, link, selector, guard) : rewriteChain(segments, partsOf(selector), guard);
  return alternatives
    .flatMap((alternative) => [withWholeList(stale, alternative, renames) ?? [], alternative].flat())
    .flatMap((alternative, rank) => {
      const { selector, brittle } = alternative;
      const spared = refused.filter((refusal) => couldHide(refusal.finding, finding, alternative));
      const cost = rank + (brittle ? COST.brittle : 0) + lostItems(stale, selector) * COST.dropListItem;
      return rewrite(selector)
        .filter((option) => spared.every(({ source }) => agree(option, source)))
        .map((option) => ({ ...option, cost: option.cost + cost, brittle }));
    })
    .sort((a, b) => a.cost - b.cost);
}

/** The backstop: no two edits overlap, and every edited file still parses. */
function isSound(all: Option): boolean {
  const claims = editsOf(all);
  return [...new Set(claims.map(({ source }) => source))].every((source) => {
    const edits = claims.filter((claim) => claim.source === source).flatMap((claim) => claim.edits);
    return !anyOverlap(edits) && source.acceptsText(applyEdits(source.text, edits));
  });
}
