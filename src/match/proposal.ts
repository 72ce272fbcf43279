import type { Doubt, Proposal, Refusal } from './verdict.js';

export const IS_IT_THE_ONE = 'that it is the element that the test means';

/** Whether a doubt is a lack of evidence, which a model may make up for, rather than a change that users would meet. */
export const isOpenToModel = ({ key }: Doubt): boolean => key === 'wording' || key === 'evidence';

export function withProposal(refusal: Refusal, proposal: Proposal): Refusal {
  const { doubt } = proposal;
  const isOpen = isOpenToModel(doubt);
  return {
    ...refusal,
    key: isOpen ? 'no-evidence' : doubt.key === 'tie' ? 'tie' : 'vetoed',
    nearest: refusal.nearest && { ...refusal.nearest, why: doubt.why },
    open: isOpen ? refusal.open : [],
    proposal,
  };
}
