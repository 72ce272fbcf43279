import type { Node } from '@babel/types';
import type { SourceLocation } from '../events/link.js';
import { isFunction } from '../syntax/nodes.js';
import type { Choice, Traced } from './choose-edits.js';
import type { Fix } from './fix-plan.js';
import type { Evidence } from './rewrite/guard.js';
import { type Claim, editsOf } from './rewrite/option.js';
import { holderOf } from './source/holder-of.js';
import { usersOf } from './source/users-of.js';
import { toChange } from './to-change.js';

interface Edited {
  claims: [Claim, ...Claim[]];
  heals: Traced[];
  brittle?: string | undefined;
}

/** One fix for each edited test, statement or definition. Edits in it that serve different heals stay separate fixes. */
export function toFixes(choices: Choice[], evidence: Evidence): Fix[] {
  const pieces = new Map<Node, Edited>();
  for (const choice of choices) {
    if (!('option' in choice)) continue;
    for (const claim of editsOf(choice.option)) {
      const { heals = [], brittle = choice.option.brittle } = pieces.get(claim.node) ?? {};
      pieces.set(claim.node, { claims: [claim], heals: [...heals, choice.heal], brittle });
    }
  }
  const groups: Edited[] = [];
  for (const piece of pieces.values()) {
    const group = groups.find(
      ({ claims, heals }) =>
        unitOf(claims[0]) === unitOf(piece.claims[0]) &&
        piece.heals.every((heal) => heals.includes(heal)) &&
        // The edits that use a `page` which the test newly takes are of no use without it.
        (heals.length === piece.heals.length || isFunction(claims[0].node)),
    );
    if (group) group.claims.push(...piece.claims);
    else groups.push(piece);
  }
  return groups.map((group) => toFix(group, evidence)).sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}

function toFix({ claims, heals, brittle }: Edited, { sources, testFiles }: Evidence): Fix {
  const [first] = claims;
  const holder = holderOf(first);
  const healed = heals.flatMap(({ finding }) => [finding, ...finding.chain].flatMap(({ stack }) => stack));
  const isHealed = ({ file, line }: SourceLocation): boolean =>
    healed.some((site) => site.file === file && site.line === line);
  const users = (holder ? usersOf(holder, sources, testFiles) : []).map(({ source, node }) => source.locationOf(node));
  return {
    ...toChange(
      first.source,
      claims.flatMap(({ edits }) => edits),
      heals,
    ),
    scope: first.source.testAround(first.node) ? 'local' : 'shared',
    otherUsers: users.filter((user) => !isHealed(user)).sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
    ...(brittle && { brittle }),
    state: 'confirmed',
  };
}

function unitOf({ source, node }: Claim): Node {
  return (
    source.testAround(node) ??
    source.ancestorsOf(node).find(({ type }) => /(Statement|Declaration|^ClassProperty)$/.test(type)) ??
    source.root
  );
}
