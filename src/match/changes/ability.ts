import { controlOf } from '../element-record.js';
import { areOtherSites, hooksOf } from '../hooks.js';
import type { Rule } from '../pair.js';

/** What the element could do must hold: it is enabled, takes an entry, and leads somewhere, if it did. */
export const lostAbility: Rule = ({ target, candidate, question, record }) => {
  const { asserts, need } = question.purpose;
  if (record.isPartial && need === 'any') return undefined;
  if (target.enabled && !candidate.enabled) return { key: 'now-disabled' };
  if (target.kind === 'field' && candidate.kind === 'field' && target.editable && !candidate.editable)
    return { key: 'now-read-only' };
  if (asserts && !target.enabled && candidate.enabled) return { key: 'now-enabled', doubt: 'evidence' };
  const before = hooksOf(target).address;
  const now = hooksOf(candidate).address;
  const hasLeftTheApp = candidate.leavesSite && /^(?!\/\/)[\w./#-]+$/.test(before);
  if (areOtherSites(before, now) || hasLeftTheApp) return { key: 'other-site', doubt: 'address', before, now };
  // A link that has become a button leads on by its script, which cannot be seen.
  const leadsNowhere =
    before !== '' &&
    now === '' &&
    controlOf(candidate).tag === controlOf(target).tag &&
    controlOf(candidate).role !== 'button';
  return leadsNowhere && !before.startsWith('#') ? { key: 'leads-nowhere', doubt: 'address' } : undefined;
};
