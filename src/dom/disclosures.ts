import type { Disclosure } from '../driver/capabilities.js';
import { PageReader } from '../snapshot/page-reader.js';
import { usedElements } from './acts.js';
import { DomTree } from './dom-tree.js';
import { isVisible, lineOf } from './elements.js';
import { elementOf, isEnabled, refOf } from './markup.js';

/** The controls of the closed disclosures that hold the first match, or the element `ref`; outermost first. */
export function disclosuresAround([match]: Element[], ref?: number): Disclosure[] {
  const target = ref === undefined ? match : elementOf(ref);
  const tree = new DomTree();
  const { names } = new PageReader(tree);
  return (target ? lineOf(target) : []).reverse().flatMap((holder) => {
    const opener = openerOf(holder);
    if (!opener || !isEnabled(opener) || (target && opener.contains(target))) return [];
    const used = [opener, ...opener.querySelectorAll('*')].some((part) => usedElements.has(part));
    return [{ ref: refOf(opener), name: names.nameOf(tree.elementFor(opener), 'control'), used }];
  });
}

function openerOf(holder: Element): Element | null {
  if (holder instanceof HTMLDetailsElement) return holder.open ? null : holder.querySelector(':scope > summary');
  if (isVisible(holder) || holder.matches('dialog,[role=dialog],[role=alertdialog]')) return null;
  const closed = '[aria-expanded=false]:not([role=tab],[role=combobox],[aria-haspopup=dialog])';
  const root = holder.getRootNode() as ParentNode;
  const declared = holder.id ? root.querySelector(`${closed}[aria-controls~="${CSS.escape(holder.id)}"]`) : null;
  const before = holder.previousElementSibling;
  const undeclared = `${closed}:not([aria-controls])`;
  const inHeading = before?.matches('h1,h2,h3,h4,h5,h6') ? before.querySelector(undeclared) : null;
  return declared ?? (before?.matches(undeclared) ? before : inHeading);
}
