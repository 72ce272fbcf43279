/** The parent, across a shadow boundary too. */
export function parentOf(node: Node): Element | undefined {
  // A form's fields take the place of its properties, by their names.
  if (node instanceof HTMLFormElement && Object.hasOwn(node, 'parentElement'))
    return Reflect.get(Node.prototype, 'parentElement', node) ?? undefined;
  return node.parentElement ?? (node.parentNode instanceof ShadowRoot ? node.parentNode.host : undefined);
}

/** The element and its ancestors, nearest first. */
export function lineOf(element: Element, most = Number.POSITIVE_INFINITY): Element[] {
  const line: Element[] = [];
  for (let next: Element | undefined = element; next && line.length < most; next = parentOf(next)) line.push(next);
  return line;
}

export const closest = (element: Element, selector: string): Element | undefined =>
  lineOf(element).find((ancestor) => ancestor.matches(selector));

export const holds = (outer: Element, inner: Element): boolean => lineOf(inner).includes(outer);

/** The root and every open shadow root below it. */
export function rootsIn(root: ParentNode): ParentNode[] {
  const roots = root instanceof Element && root.shadowRoot ? [root, root.shadowRoot] : [root];
  for (const next of roots) {
    const walker = document.createTreeWalker(next, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const { shadowRoot } = walker.currentNode as Element;
      if (shadowRoot) roots.push(shadowRoot);
    }
  }
  return roots;
}

export function findAll(selector: string, roots: ParentNode[] = rootsIn(document)): Element[] {
  const found: Element[] = [];
  for (const root of roots) {
    const matches = root.querySelectorAll(selector);
    // The iterator of a node list is several times slower than its index.
    for (let index = 0, { length } = matches; index < length; index++) found.push(matches[index] as Element);
  }
  return found;
}

export function isRendered(element: Element): boolean {
  const rendered = element.checkVisibility?.({ visibilityProperty: true }) ?? element.getClientRects().length > 0;
  return rendered || getComputedStyle(element).display === 'contents';
}

/** Visible as Playwright means it: rendered, with a box that is not empty. */
export function isVisible(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  if (width > 0 && height > 0) return isRendered(element);
  return getComputedStyle(element).display === 'contents' && Array.from(element.children).some(isVisible);
}

export function elementAt(x: number, y: number): Element | undefined {
  let hit = document.elementFromPoint(x, y) ?? undefined;
  for (let inner = hit?.shadowRoot?.elementFromPoint(x, y); inner && inner !== hit; ) {
    hit = inner;
    inner = hit.shadowRoot?.elementFromPoint(x, y);
  }
  return hit;
}

/** The same as `classList`, without the object that the browser would make and keep for each element. */
export function classesOf(element: Element): string[] {
  const names = element.getAttribute('class')?.match(/[^\t\n\f\r ]+/g) ?? [];
  return names.length > 1 ? [...new Set(names)] : [...names];
}

export function activeModal(roots?: ParentNode[]): Element | undefined {
  return findAll('dialog[open],[aria-modal=true]', roots).findLast(
    (dialog) => isVisible(dialog) && dialog.matches(':modal,[aria-modal=true]') && isOnScreen(dialog),
  );
}

// A closed drawer often keeps `aria-modal` and is only slid out of sight.
function isOnScreen(element: Element): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight && getComputedStyle(element).opacity !== '0';
}

export const looksClickable = (element: Element, style: CSSStyleDeclaration = getComputedStyle(element)): boolean =>
  element.matches('[onclick],[tabindex],label,label *,a *,button *') || style.cursor === 'pointer';

export const hasBackground = (element: Element): boolean =>
  !/, 0\)$|transparent/.test(getComputedStyle(element).backgroundColor);
