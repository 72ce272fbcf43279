// A selector engine that finds nothing itself: it passes on what it is given, or ends the query with an error.
import { GUARD_STOPPED, type GuardCheck } from '../portable/guard.js';
import { type Act, shareAct } from './acts.js';
import { asRecorded } from './fingerprint.js';
import { GUARD_TRIES } from './thresholds.js';
import { isVisible } from './tree.js';

/** By the number of the step: the element that was confirmed, or else how often it has been looked for. */
const steps = new Map<string, WeakRef<Element> | number>();

export function queryAll(root: Node, body: string): Node[] {
  let holds = false;
  try {
    holds = check(root, ...(body.split(',') as [string, GuardCheck, string, Act | '']));
  } catch {
    // Rule "own failure": the step goes on without the guard.
  }
  if (!holds) throw new Error(GUARD_STOPPED);
  return [root];
}

function check(root: Node, step: string, wanted: GuardCheck, fingerprint: string, act: Act | ''): boolean {
  const known = steps.get(step) ?? 0;
  // An assertion is asked again until it holds, and its element may change meanwhile.
  if (typeof known !== 'number') return wanted !== 'is' || known.deref() === root;
  if (wanted === 'soon') return steps.set(step, known + 1) && known < GUARD_TRIES;
  const element = wanted === 'usable' ? usable(root) : fingerprint && asRecorded(fingerprint);
  if (!element || (wanted === 'is' && element !== root)) return false;
  steps.set(step, new WeakRef(element));
  if (act) shareAct(element, act);
  return true;
}

const usable = (root: Node): Element | false =>
  root instanceof Element && isVisible(root) && !root.matches(':disabled,[aria-disabled=true]') && root;
