import type { ConfirmRequest, Look, LookRequest } from '../driver/look.js';
import { Recorder } from '../driver/recorder.js';
import { LIMITS } from '../portable/limits.js';
import type { Survey } from '../snapshot/facts.js';
import { fingerprintOf } from '../snapshot/fingerprint.js';
import { PageReader } from '../snapshot/page-reader.js';
import { noteAct } from './acts.js';
import { DomTree } from './dom-tree.js';
import { isVisible } from './elements.js';
import { standingIndicators } from './indicators.js';
import { FIRST_REF } from './markup.js';
import { wrapperToTouch } from './wrapper-to-touch.js';

const recorder = new Recorder(FIRST_REF);

/** What a locator finds now. */
export function look(matches: Element[], request: LookRequest): Look {
  const tree = new DomTree();
  const seen = recorder.look(tree, matches.slice(0, LIMITS.listItems).map(tree.elementFor), request, matches.length);
  const [first] = matches;
  if (!first) return seen;
  const indicators = seen.capture ? standingIndicators(tree.allRoots()) : [];
  if (request.act) noteAct(first, request.act);
  return {
    ...seen,
    checked: first.matches(':checked,[aria-checked=true]'),
    disabled: first.matches('button:disabled,input:disabled,button[aria-disabled=true]:not([role])'),
    ...(wrapperToTouch([first]) !== undefined && { veiled: true }),
    ...(indicators.length > 0 && { indicators }),
  };
}

/** Whether the recorded element is where it was and as it was. A list is judged by its first item. */
export function confirm(_: Element[], { fingerprint, act, onlyVisible }: ConfirmRequest): boolean {
  const element = followPath(fingerprint.replace(/:.*/, ''));
  if (!element || (onlyVisible && !isVisible(element))) return false;
  const tree = new DomTree();
  if (fingerprintOf(new PageReader(tree), tree.elementFor(element)) !== fingerprint.replace(/\+.*/, '')) return false;
  if (act) noteAct(element, act);
  return true;
}

/** The first match, if there is one, with its page. */
export function describe(matches: Element[]): Survey {
  const tree = new DomTree();
  tree.allRoots();
  return new PageReader(tree).survey(matches.slice(0, 1).map(tree.elementFor));
}

/** Child indexes from the document down to an element, as a fingerprint starts with them. */
function followPath(path: string): Element | undefined {
  let node: ParentNode | null | undefined = document;
  for (const step of path.split('.'))
    node = step === 's' ? (node as Element)?.shadowRoot : node?.children[Number(step)];
  return node instanceof Element ? node : undefined;
}
