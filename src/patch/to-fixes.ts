import type { Node } from '@babel/types';
import type { SourceLocation } from '../events/link.js';
import { addTo } from '../portable/add-to.js';
import { isFunction } from '../syntax/nodes.js';
import { applyEdits } from './apply-edits.js';
import type { Choice, Traced } from './choose-edits.js';
import { toHunks } from './diff-text.js';
import type { Change, Edit, Fix, Occurrence } from './fix-plan.js';
import { hashOf } from './recover-original.js';
import type { Evidence } from './rewrite/guard.js';
import { type Claim, editsOf } from './rewrite/option.js';
import { holderOf, type SourceFile } from './source/source-file.js';
import { usersOf } from './source/users-of.js';

interface Edited {
  claims: [Claim, ...Claim[]];
  heals: Set<Traced>;
  brittle?: string | undefined;
}

/** One fix for each edited test, statement or definition. Edits in it that serve different heals stay separate fixes. */
export function toFixes(choices: Choice[], evidence: Evidence): Fix[] {
  const pieces = new Map<Node, Edited>();
  for (const choice of choices) {
    if (!('option' in choice)) continue;
    for (const claim of editsOf(choice.option)) {
      const { heals = new Set<Traced>(), brittle = choice.option.brittle } = pieces.get(claim.node) ?? {};
      pieces.set(claim.node, { claims: [claim], heals: heals.add(choice.heal), brittle });
    }
  }
  const groups = new Map<Node, Edited[]>();
  for (const piece of pieces.values()) {
    const unit = unitOf(piece.claims[0]);
    const group = groups.get(unit)?.find(
      ({ claims, heals }) =>
        [...piece.heals].every((heal) => heals.has(heal)) &&
        // The edits that use a `page` which the test newly takes are of no use without it.
        (heals.size === piece.heals.size || isFunction(claims[0].node)),
    );
    if (group) group.claims.push(...piece.claims);
    else addTo(groups, unit, piece);
  }
  return [...groups.values()]
    .flat()
    .map((group) => toFix(group, evidence))
    .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}

function toFix({ claims, heals: served, brittle }: Edited, { sources, testFiles }: Evidence): Fix {
  const [first] = claims;
  const heals = [...served];
  const holder = holderOf(first);
  const lineOf = ({ file, line }: SourceLocation): string => `${file}:${line}`;
  const healed = new Set(
    heals.flatMap(({ finding }) => [finding, ...finding.chain].flatMap(({ stack }) => stack.map(lineOf))),
  );
  const users = (holder ? usersOf(holder, sources, testFiles) : []).map(({ source, node }) => source.locationOf(node));
  return {
    ...toChange(
      first.source,
      claims.flatMap(({ edits }) => edits),
      heals,
    ),
    scope: first.source.testAround(first.node) ? 'local' : 'shared',
    otherUsers: users
      .filter((user) => !healed.has(lineOf(user)))
      .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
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

export function toChange(source: SourceFile, unsorted: Edit[], occurrences: Occurrence[]): Change {
  const { file, text } = source;
  const edits = unsorted.toSorted((a, b) => a.start - b.start);
  return {
    id: shortId([file, edits]),
    file,
    line: text.slice(0, edits[0]?.start).split('\n').length,
    // No context: the lines around may hold what the test types.
    hunk: toHunks(text, applyEdits(text, edits), 0),
    ...originOf(occurrences),
    edits,
    fileHash: hashOf(text),
  };
}

export function originOf(occurrences: Occurrence[]): Pick<Change, 'findingIds' | 'tests'> {
  return {
    findingIds: [...new Set(occurrences.map(({ id }) => id))],
    tests: [...new Map(occurrences.flatMap(({ tests }) => tests).map((test) => [test.id, test])).values()],
  };
}

export function shortId(identity: unknown): string {
  return hashOf(JSON.stringify(identity)).slice(0, 8);
}
