import type { Node } from '@babel/types';
import type { Alternative, Finding } from '../../events/finding.js';
import { addTo } from '../../portable/add-to.js';
import { couldHide } from './could-hide.js';
import { type Claim, editsOf, type Option } from './option.js';

/** What the steps that stayed failed forbid, by the pieces of source that they rest on. */
export class Refusals {
  /** Of those that differ only in where they were met, one stands for all. */
  readonly #restingOn = new Map<Node, Map<string, Finding>>();
  /** By the first piece that each edits. */
  readonly #harms = new Map<Node, Option[]>();

  /** `source` keeps its locator as it is, and `harms` would lead it to the element that was rejected. */
  add(finding: Finding, source: Option, harms: Option[]): void {
    const { selector, page, action, replacement, trail } = finding;
    const key = JSON.stringify([finding.class, selector, page, action, Boolean(replacement), trail]);
    for (const node of source.claims.keys())
      this.#restingOn.set(node, (this.#restingOn.get(node) ?? new Map()).set(key, finding));
    for (const harm of harms) {
      const [first] = editsOf(harm);
      if (first) addTo(this.#harms, first.node, harm);
    }
  }

  /** Whether an option for a heal edits the source of a step that could then pass, or act on another element. */
  wouldHide(option: Option, heal: Finding, alternative: Alternative): boolean {
    return editsOf(option).some(({ node }) =>
      [...(this.#restingOn.get(node)?.values() ?? [])].some((refusal) => couldHide(refusal, heal, alternative)),
    );
  }

  /** The sets of these edits that lead a refused locator to its rejected element. */
  harmsAmong(made: Map<Node, Claim>): Claim[][] {
    const isMade = ({ claims }: Option): boolean =>
      [...claims].every(([node, { signature }]) => (made.get(node)?.signature ?? '') === signature);
    return [...made.keys()].flatMap((node) => (this.#harms.get(node) ?? []).filter(isMade).map(editsOf));
  }
}
