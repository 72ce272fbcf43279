export type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, string | number>;

/** The only way that this page makes elements. A string is always text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) {
    if (Array.isArray(child)) fill(element, {}, child);
    else if (child) element.append(child);
  }
  return element;
}

export const list = (items: Child[]): Child =>
  items.length > 0 &&
  h(
    'ul',
    {},
    items.map((item) => h('li', {}, item)),
  );

/** Several facts on one line. */
export const dotted = (...facts: (string | false | null | undefined)[]): string => facts.filter(Boolean).join(' · ');

export const command = (args: string): Child => h('code', {}, `npx --no playwright-heal ${args}`);

export const linkTo = (card: string, ...content: Child[]): HTMLElement =>
  h('a', { href: `#${new URLSearchParams({ card })}` }, content);
