import type { Node } from '@babel/types';
import type { Use } from '../../events/worker-event.js';
import { escapePattern } from '../../portable/text.js';
import { type Part, partsOf, toParts } from '../../selector/playwright/calls.js';
import type { Traced } from '../choose-edits.js';
import { keepChain } from '../rewrite/rewrite-chain.js';
import { TextIndex, trigramsIn } from '../text-index.js';
import type { LocatorString } from './find-locators.js';
import { HOLE } from './readings-of.js';

/** The locators about which the run has said something, so that no rename is carried into them. */
export class SettledLocators {
  readonly #nodes: Set<Node>;
  readonly #spellings = new TextIndex<string>(trigramsIn);

  constructor(findings: Traced[], uses: Use[]) {
    const isRelocated = ({ finding }: Traced): boolean => finding.outcome === 'healed' && Boolean(finding.replacement);
    // A heal whose test failed later settles nothing.
    const settled = findings.filter((each) => each.confirmed || !isRelocated(each));
    this.#nodes = new Set(settled.flatMap(({ segments }) => [...keepChain(segments).claims.keys()]));
    const asWritten = [...uses, ...findings.filter((each) => !isRelocated(each)).map(({ finding }) => finding)];
    const selectors = new Set(asWritten.map(({ selector }) => selector));
    for (const spelling of new Set([...selectors].flatMap((selector) => spellingsOf(partsOf(selector)))))
      this.#spellings.add(spelling, spelling);
  }

  /** Whether a step with a finding rests on this source. */
  restOn(node: Node): boolean {
    return this.#nodes.has(node);
  }

  /** Whether the part of a string that has a token also worked, or stayed failed, wherever that was written. */
  repeat({ kind, pieces }: LocatorString, token: string): boolean {
    const whole = pieces.map(({ shown }) => shown).join('');
    return (kind === 'test-id' ? [asTestId(whole)] : spellingsOf(partsOf(whole)))
      .filter((spelling) => spelling.replaceAll('\\', '').includes(token))
      .some((spelling) => {
        const fixed = spelling.split(new RegExp(`${HOLE}+`));
        const pattern = new RegExp(`^${fixed.map(escapePattern).join('.*')}$`, 's');
        return this.#spellings.candidates(fixed).some((other) => pattern.test(other));
      });
  }
}

const asTestId = (id: string): string => `\0${id}`;

const spellingsOf = (parts: Part[]): string[] =>
  parts.flatMap(({ source, query, token }) => {
    if (token?.type === 'nested') return spellingsOf(toParts(token.inner));
    return query?.by === 'testid' ? asTestId(query.text.value) : source;
  });
