import type { Node } from '@babel/types';
import type { Arrival } from '../../events/experiment.js';
import type { SourceLocation } from '../../events/link.js';
import type { StepTimes, TimedRequest, TimedStep } from '../../events/step-times.js';
import { isSender } from '../../races/is-sender.js';
import { namesIn } from '../../syntax/find-binding.js';
import { descendants, isCall, isFunction } from '../../syntax/nodes.js';
import { anyOverlap, applyEdits } from '../apply-edits.js';
import { beside } from '../beside.js';
import { distinctChanges } from '../fit-together.js';
import type { Change, Edit } from '../fix-plan.js';
import type { At } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { toChange } from '../to-fixes.js';
import { waitForElement } from './element-wait.js';
import { beginEarlier, nameFor, waitForResponse } from './response-wait.js';
import { toRetryingCheck } from './retrying-check.js';
import { sleepsBeside } from './sleeps.js';

/** A step that has to come after an answer, in a run of the sources as they are. */
export interface NeededWait {
  step: TimedStep;
  request: TimedRequest;
  /** The step waits for that request itself, but begins too late. */
  isLateWait: boolean;
  times: StepTimes;
  arrivals: Arrival[];
}

interface Draft {
  at: At;
  edits: Edit[] | undefined;
  /** The sleeps that it makes needless. */
  sleeps: At[];
}

/**
 * The edits that may end a race, in the order that Playwright's guide prefers: a retrying check, a wait for an element,
 * a wait for the response. Each comes first without the sleep that stood in for it. `taken` are other edits of the test.
 */
export function planWaits(needed: NeededWait, sources: Sources, taken: Change[]): Change[] {
  const drafts = draftsFor(needed, sources, taken).filter(({ at, edits }) => edits && at.source.editable);
  const removing = drafts.map(({ at, edits = [], sleeps }) => {
    const own = new Map(sleeps.filter(({ source }) => source === at.source).map((sleep) => [sleep.node, sleep]));
    return { at, edits: [...edits, ...[...own.values()].flatMap((sleep) => beside(sleep, 'instead') ?? [])] };
  });
  const changes = [...removing, ...drafts].flatMap(({ at: { source }, edits = [] }) =>
    !anyOverlap(edits) && source.acceptsText(applyEdits(source.text, edits)) ? toChange(source, edits, []) : [],
  );
  return distinctChanges(changes);
}

function draftsFor(
  { step, request, isLateWait, times, arrivals }: NeededWait,
  sources: Sources,
  taken: Change[],
): Draft[] {
  const callsOf = (stack: SourceLocation[]): At[] => stack.flatMap((site) => sources.callAt(site) ?? []);
  const sender = times.steps.find(({ id }) => id === request.sender);
  const calls = callsOf(step.stack);
  const senders = callsOf(sender?.stack ?? []);
  const own = sources.callAt(step.stack[0])?.node;
  const names = taken.flatMap(({ edits }) => edits.flatMap(({ after }) => /^const (\w+) =/.exec(after)?.[1] ?? []));
  if (isLateWait) {
    const [wait] = calls;
    return senders.map((at) => ({
      at,
      edits: wait && beginEarlier(wait, at, nameFor(request, at, names)),
      sleeps: [],
    }));
  }
  const sleeps = calls.flatMap((call) => sleepsBeside(call, 'before'));
  const checks = step.kind === 'read' ? calls.filter((call) => onlyReads(call, times, sources)) : [];
  const place = calls.find((call) => sleepsBeside(call, 'before').length > 0) ?? outermostApart(calls, senders);
  const sending = senders.find((call) => !isGeneral(call, sender));
  const forElement = (arrival: Arrival): Draft[] => {
    // An action waits for its own element by itself.
    const at = arrival.of === 'page' ? place : step.kind === 'read' && calls[0];
    return at ? [{ at, edits: waitForElement(at, arrival, at.node === own), sleeps }] : [];
  };
  const forResponse = (at: At): Draft => ({
    at,
    edits: waitForResponse(at, request, times.requests, nameFor(request, at, names)),
    sleeps: [...sleepsBeside(at, 'after'), ...sleeps],
  });
  return [
    ...checks.map((at) => ({ at, edits: toRetryingCheck(at, at.node === own), sleeps })),
    ...arrivals.flatMap(forElement),
    ...[...new Set([sending, outermostApart(senders, calls)])].flatMap((at) => (at ? forResponse(at) : [])),
  ];
}

/** The call through which one step is made, in the innermost function that also makes the other. */
const outermostApart = (calls: At[], others: At[]): At | undefined =>
  calls.findLast(({ node }) => !others.some((other) => other.node === node)) ?? calls[0];

/** A call that is retried must do nothing to the page. */
const onlyReads = ({ node }: At, { steps }: StepTimes, sources: Sources): boolean =>
  steps.every(({ kind, stack }) => !isSender(kind) || !stack.some((site) => sources.callAt(site)?.node === node));

/** A helper that is told what to click or open sends other requests for other callers. */
function isGeneral({ source, node }: At, sender: TimedStep | undefined): boolean {
  const helper = source.ancestorsOf(node).find(isFunction);
  const isCallback = isCall(helper && source.parentOf(helper));
  if (!helper || isCallback || !isCall(node)) return false;
  const parameters = helper.params.flatMap((parameter) => namesIn(parameter)).filter((name) => name !== 'page');
  const isEntry = /^(fill|type|pressSequentially|selectOption)$/.test(sender?.action ?? '');
  const parts: Node[] = descendants(isEntry ? node.callee : node);
  return parts.some((part) => part.type === 'Identifier' && parameters.includes(part.name));
}
