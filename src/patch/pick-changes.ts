import { ExplainedError } from '../portable/explained-error.js';
import { changesOf } from './changes-of.js';
import type { Change, FixPlan } from './fix-plan.js';

export interface Wanted {
  /** Ids of fixes, suggestions or findings, files, or `file:line`. Without it, every fix. */
  only?: string[] | undefined;
  /** Also every suggestion that has edits, except proposals. */
  suggestions?: boolean | undefined;
}

export function pickChanges(plan: FixPlan, { only, suggestions }: Wanted): Change[] {
  const all = changesOf(plan);
  const isProposal = ({ id }: Change): boolean =>
    plan.suggestions.some((next) => next.id === id && next.kind === 'proposal');
  const offered: Change[] = suggestions ? all.filter((change) => !isProposal(change)) : plan.fixes;
  if (!only) return offered;
  const picked = only.flatMap((name) => {
    const place = name.replaceAll('\\', '/').replace(/^\.\//, '');
    const isMeant = ({ findingIds, file, line }: Change): boolean =>
      findingIds.includes(name) || place === file || place === `${file}:${line}`;
    const isNamed = (change: Change): boolean =>
      change.id === name || (isProposal(change) && change.findingIds.includes(name));
    const meant = [...all.filter(isNamed), ...offered.filter(isMeant)];
    if (meant.length > 0) return meant;
    const advice = plan.suggestions.find(({ id }) => id === name);
    if (advice)
      throw new ExplainedError(`${name} has to be done by hand, at ${advice.file}:${advice.line}: ${advice.text}`);
    const known = all.map(({ id, file, line }) => `\n  ${id}  ${file}:${line}`).join('');
    throw new ExplainedError(`no fix is called "${name}". The last run has${known ? `:${known}` : ' none.'}`);
  });
  return all.filter((change) => picked.includes(change));
}
