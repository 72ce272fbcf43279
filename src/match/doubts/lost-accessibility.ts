import type { Doubt } from '../../reasons/reason.js';
import { subjectOf } from '../../selector/locator.js';
import { isField, type SeenElement, titleOf } from '../element-record.js';
import type { LoosePairing } from '../evidence/pairing.js';

const OF_CONTROLS =
  /^(button|link|tab|menuitem\w*|option|treeitem|combobox|listbox|checkbox|radio|switch|textbox|searchbox|spinbutton|slider)$/;
/** Roles of containers and texts that may stand for each other. */
const KINDRED = [
  /dialog$/,
  /^(table|grid|treegrid)$/,
  /cell$|header$/,
  /^(list|listbox|menu|menubar|tablist|navigation|toolbar|tree)$/,
  /^(region|group|form|search|radiogroup|tabpanel)$/,
  /^(status|alert|log)$/,
  /^(listitem|row|article)$/,
];

/** A role or label locator also checks that assistive technology can find the element. It needs no record. */
export function lostAccessibility({ target, candidate, question: { units, scope } }: LoosePairing): Doubt | undefined {
  const subject = subjectOf(units);
  const query = units[subject]?.query;
  const doubt = 'accessibility';
  const implied = units[subject]?.impliedRole;
  // A label has no role, and a link with no address never had the one that its tag suggests.
  const hadRole = implied !== undefined && implied !== 'label' && (!target || hasProperRole(target, implied));
  const asked = query?.by === 'role' ? query.role : hadRole && implied;
  if (asked && !hasProperRole(candidate, asked)) return { doubt, key: 'lost-role', asked };
  const asksForName =
    query?.by === 'label' || query?.by === 'alt' || (query?.by === 'role' && query.name !== undefined);
  if (asksForName && isField(candidate) && !candidate.hasLabel) {
    const hadLabel =
      query.by === 'label' || (target ? target.label !== '' && target.name === target.label : candidate.label !== '');
    if (hadLabel) return { doubt, key: 'lost-label' };
  }
  const name = query?.by === 'role' && !isField(candidate) ? titleOf(candidate) : candidate.name;
  if (asksForName && !/[\p{L}\d]/u.test(name) && name !== (target && titleOf(target)))
    return { doubt, key: 'lost-name' };
  for (const { query: outer } of units.slice(scope?.units ?? 0, subject)) {
    if (outer?.by === 'role' && !candidate.lineage.some(({ role }) => areKindred(role, outer.role)))
      return { doubt, key: 'lost-outer-role', asked: outer.role };
  }
  return undefined;
}

function hasProperRole({ role, kind, tag, host, lineage }: SeenElement, asked: string): boolean {
  const own = host > 0 ? (lineage[host - 1]?.role ?? '') : role;
  // Only an alert interrupts a screen reader.
  if (asked === 'alert') return own === asked;
  // A date or a password field has no role in ARIA, and is accessible all the same.
  if (OF_CONTROLS.test(asked)) return OF_CONTROLS.test(own) || (tag === 'input' && kind === 'field' && own === '');
  return areKindred(own, asked) || OF_CONTROLS.test(own);
}

const areKindred = (role: string, asked: string): boolean =>
  role === asked || KINDRED.some((roles) => roles.test(role) && roles.test(asked));
