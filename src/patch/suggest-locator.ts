import { chooseEdits, optionsFor, type Traced } from './choose-edits.js';
import type { SuggestedFix } from './fix-plan.js';
import type { Evidence } from './rewrite/guard.js';
import { Refusals } from './rewrite/refusals.js';
import { originOf, shortId, toFixes } from './to-fixes.js';
import { stringsOf } from './trace/trace-chain.js';

const WHY = {
  disagreement: 'It is not patched, because other heals through the same source need a different edit.',
  'no-safe-edit':
    'It is not patched, because no edit was found that leaves the parameters and the other uses of its source intact.',
  'no-time': 'It is not patched, because planning ran out of time.',
  proposed: 'It was only observed, so no test has confirmed it.',
  review: 'It is a proposal, which no test has tried.',
};

/** The edit that accepts a proposal. It is applied only by its id, since a person has to judge each. */
export function suggestProposal(proposal: Traced, evidence: Evidence): SuggestedFix[] {
  const [advice] = suggestLocator(proposal, 'review');
  const none = new Refusals();
  const [fix, another] = toFixes(
    chooseEdits([{ heal: proposal, options: optionsFor(proposal, none, evidence) }], none),
    evidence,
  );
  if (!advice || !fix || another) return advice ? [advice] : [];
  const { file, line, hunk, edits, fileHash } = fix;
  return [{ ...advice, id: shortId(['proposal', fix.id]), kind: 'proposal', file, line, hunk, edits, fileHash }];
}

/** Tells the user where and how to mend a locator that gets no fix. */
export function suggestLocator(heal: Traced, why: keyof typeof WHY): SuggestedFix[] {
  const { finding, segments } = heal;
  const links = segments.flatMap((segment) => segment.links);
  const index = links.findIndex((link) =>
    link.parts.some((part) => !finding.replacement?.selector.includes(part.source)),
  );
  const stale = links[index];
  let [text] = stale ? stringsOf(stale) : [];
  while (text?.kind === 'reference' && text.targets[0] && text.targets[0].kind !== 'opaque') [text] = text.targets;
  const place = text?.source.locationOf(text.node) ?? finding.chain.at(index)?.stack[0] ?? finding.stack[0];
  if (!place || !finding.replacement) return [];
  const advice = `Replace ${finding.locator} with ${finding.replacement.locator}. ${WHY[why]}`;
  const { file, line } = place;
  return [{ id: shortId([file, line, advice]), kind: 'locator', file, line, text: advice, ...originOf([heal]) }];
}
