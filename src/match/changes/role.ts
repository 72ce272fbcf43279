import { controlOf, isField, isInside, type SeenElement, titleOf } from '../element-record.js';
import type { Rule } from '../pair.js';
import { ownUnits, staleScopes } from '../question.js';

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

const doubt = 'accessibility';

/** A control must still have a proper role, and any element the role that its locator asks for. */
export const lostRole: Rule = ({ target, candidate, question }) => {
  const query = ownUnits(question)[0]?.query;
  const had = controlOf(target).role;
  // One with no name, that the keyboard could not reach either, had no use of its role.
  const wasAccessible = titleOf(target) !== '' || controlOf(target).attrs.tabindex !== '-1';
  const wasOnlyRead = target.kind === 'field' && !target.editable && question.purpose.readsText;
  const asked = query?.by === 'role' ? query.role : wasAccessible && !wasOnlyRead && OF_CONTROLS.test(had) && had;
  // A component may leave its role to the control that it holds, or to its hidden input.
  const isPart = (other: SeenElement): boolean =>
    other.touchedAt === candidate.ref ||
    (other.kind !== 'content' && other.host === 0 && isInside(other, candidate.ref));
  const hasRole = (role: string): boolean =>
    hasProperRole(candidate, role) ||
    (query?.by !== 'role' && question.candidates.some((other) => isPart(other) && hasProperRole(other, role)));
  if (asked && !hasRole(asked)) return { doubt, key: 'lost-role', asked };
  for (const { query: outer } of staleScopes(question)) {
    if (outer?.by === 'role' && !candidate.lineage.some(({ role }) => areKindred(role, outer.role)))
      return { doubt, key: 'lost-outer-role', asked: outer.role };
  }
  return undefined;
};

/** A locator by name or label also checks that assistive technology can find the element. */
export const lostName: Rule = ({ target, candidate, question, record }) => {
  const { query, asksForName } = ownUnits(question)[0] ?? {};
  const isByName = asksForName || (query?.by === 'role' && query.name);
  if (!(query?.by === 'label' || query?.by === 'alt' || isByName)) return undefined;
  if (isField(candidate) && !candidate.hasLabel) {
    const wasLabelled = record.isPartial ? candidate.label !== '' : target.label !== '' && target.name === target.label;
    if (query?.by === 'label' || wasLabelled) return { doubt, key: 'lost-label' };
  }
  const name = isByName && !isField(candidate) ? titleOf(candidate) : candidate.name;
  return /[\p{L}\d]/u.test(name) || name === titleOf(target) ? undefined : { doubt, key: 'lost-name' };
};

function hasProperRole(element: SeenElement, asked: string): boolean {
  const { role } = controlOf(element);
  // Only an alert interrupts a screen reader.
  if (asked === 'alert') return role === asked;
  // A date or a password field has no role in ARIA, and is accessible all the same.
  const isControl = OF_CONTROLS.test(role) || (role === '' && isField(element));
  return isControl || (!OF_CONTROLS.test(asked) && areKindred(role, asked));
}

const areKindred = (role: string, asked: string): boolean =>
  role === asked || KINDRED.some((roles) => roles.test(role) && roles.test(asked));
