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
  return showsIn(element, element.getBoundingClientRect());
}

/** The same, for a caller that has measured the element. */
export function showsIn(element: Element, { width, height }: DOMRect): boolean {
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

/** Elements of one shape are the rows of one list, when they are siblings. */
export const shapeOf = (element: Element): string => `${element.localName}.${classesOf(element)[0] ?? ''}`;

/** Child indexes from the document down to the element. `s` enters a shadow root. */
export function pathOf(element: Element): string {
  const steps = lineOf(element).map((step) => {
    let index = 0;
    for (let before = step.previousElementSibling; before; before = before.previousElementSibling) index++;
    return step.parentNode instanceof ShadowRoot ? `s.${index}` : index;
  });
  return steps.reverse().join('.');
}

export function followPath(path: string): Element | undefined {
  let node: ParentNode | null | undefined = document;
  for (const step of path.split('.'))
    node = step === 's' ? (node as Element)?.shadowRoot : node?.children[Number(step)];
  return node instanceof Element ? node : undefined;
}

export const hasBackground = (element: Element): boolean =>
  !/, 0\)$|transparent/.test(getComputedStyle(element).backgroundColor);
