import type { Cursor, Status } from '../driver/capabilities.js';
import { hash } from '../portable/text.js';
import { watchChanges } from './changes.js';
import { indicatorsAmong, possibleIndicators } from './indicators.js';
import { FIRST_REF } from './markup.js';

const MOST_CHANGES = 200; // Kinds of change that are kept. More at once are a new screen, which any of them shows.

/** The number of the latest change of each kind, oldest first. */
const latest = new Map<string, number>();
let count = 0;
let observer: MutationObserver | undefined;

/** Lists the changes after the cursor. It uses no timer, since the test may have paused the page's clock. */
export function status(_: Element[], after?: Cursor): Status {
  // A step that waits is the time to learn what the page does by itself.
  watchChanges();
  if (!observer) {
    observer = new MutationObserver((records) => {
      for (const record of records.slice(0, MOST_CHANGES)) note(kindOf(record));
    });
    const attributeFilter = ['id', 'class', 'style', 'hidden', 'disabled', 'open'];
    observer.observe(document, { subtree: true, childList: true, attributeFilter });
  }
  const since = after?.document === FIRST_REF ? after.change : count;
  return {
    cursor: { document: FIRST_REF, change: count },
    changes: [...latest].flatMap(([kind, change]) => (change > since ? kind : [])),
    isLoading: document.readyState === 'loading',
    indicators: indicatorsAmong(possibleIndicators()),
  };
}

function note(kind: string): void {
  if (!kind) return;
  latest.delete(kind);
  latest.set(kind, ++count);
  if (latest.size > MOST_CHANGES) latest.delete(latest.keys().next().value as string);
}

/** Empty for a change of text alone. */
function kindOf({ target, attributeName, addedNodes, removedNodes }: MutationRecord): string {
  const [added, removed] = [addedNodes, removedNodes].map((nodes) => [...new Set(Array.from(nodes, shapeOf))].join(''));
  const what = attributeName ?? (added ? `+${added}` : removed && `-${removed}`);
  return what ? hash(`${shapeOf(target)} ${what}`.replace(/\d+/g, '')) : '';
}

const shapeOf = (node: Node): string =>
  node instanceof Element ? `${node.localName}#${node.getAttribute('id')}.${node.getAttribute('class')}` : '';
