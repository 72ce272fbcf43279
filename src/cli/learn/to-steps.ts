import { assertionPurpose } from '../../engine/assertion-purpose.js';
import type { Step } from '../../engine/step.js';
import { passesOnNothing } from '../../fixtures/intercept/expect-call.js';
import { methodMode } from '../../fixtures/intercept/method-call.js';
import { METHODS } from '../../fixtures/intercept/methods.js';
import type { Moment, TracedCall } from './read-trace.js';

/** A traced call, as the step that a live run would have made of it. */
export interface TracedStep extends Pick<Step, 'selector' | 'mode' | 'list'> {
  /** The moments that may show its element, the best first. */
  moments: Moment[];
}

/** The protocol's names for those methods that have another in the API. */
const API_NAMES = new Map([
  ['queryCount', 'count'],
  ['querySelector', '$'],
  ['querySelectorAll', '$$'],
  ['evalOnSelector', '$eval'],
  ['evalOnSelectorAll', '$$eval'],
]);

/** A drag is two steps, and its target comes first. A call with no locator is none. */
export function toSteps({ class: owner, method, params, moments }: TracedCall): TracedStep[] {
  if (owner !== 'Frame') return [];
  const during = (phase: Moment['phase']): Moment[] => moments.filter((moment) => moment.phase === phase);
  const before = during('before');
  const actions = during('action');
  const after = during('after');
  const { selector, source, target } = params;
  if (method === 'dragAndDrop' && source && target)
    return [
      { selector: target, mode: 'act', list: false, moments: [...before, ...actions.slice(-1)] },
      { selector: source, mode: 'act', list: false, moments: actions.slice(0, 1) },
    ];
  const kind = kindOf(method, params);
  if (!selector || !kind) return [];
  // What a check for absence waits to see gone is there at its start, and what a read waits for only at its end.
  if (kind.mode !== 'act') return [{ selector, ...kind, moments: kind.mode === 'absence' ? before : after }];
  return [{ selector, ...kind, moments: actions.length > 0 ? actions.slice(-1) : [...before, ...after] }];
}

function kindOf(method: string, params: TracedCall['params']): Pick<Step, 'mode' | 'list'> | undefined {
  if (method === 'expect') {
    const { expression = '', isNot = false } = params;
    const { list } = assertionPurpose(expression, isNot);
    return { mode: passesOnNothing(expression, params, list) ? 'absence' : 'read', list };
  }
  const name = API_NAMES.get(method) ?? method;
  const known = Object.hasOwn(METHODS, name) && METHODS[name];
  return known ? { mode: methodMode(name, known, params), list: known.list === true } : undefined;
}
