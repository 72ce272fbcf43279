import type { ConfirmRequest, Look, LookRequest } from '../driver/look.js';
import type { Outline } from '../driver/outline.js';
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
import { outline } from './outline.js';
import { wrapperToTouch } from './wrapper-to-touch.js';

const recorder = new Recorder(FIRST_REF);

/** An answer that comes right before an action brings the page's outline along, which saves a round trip. */
export type WithOutline<Answer> = Answer & { outline?: Outline };

/** What a locator finds now. */
export function look(matches: Element[], request: LookRequest): WithOutline<Look> {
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
    ...(request.act && { outline: outline([first]) }),
  };
}

/** Whether the recorded element is where it was and as it was. A list is judged by its first item. */
export function confirm(_: Element[], request: ConfirmRequest): WithOutline<{ isSame: boolean }> {
  const { fingerprint, act, onlyVisible } = request;
  const element = followPath(fingerprint.replace(/:.*/, ''));
  if (!element || (onlyVisible && !isVisible(element))) return { isSame: false };
  const tree = new DomTree();
  if (fingerprintOf(new PageReader(tree), tree.elementFor(element)) !== fingerprint.replace(/\+.*/, ''))
    return { isSame: false };
  if (act) noteAct(element, act);
  return { isSame: true, ...(act && { outline: outline([element]) }) };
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
