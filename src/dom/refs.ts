/** Refs start at a random number, so that one from before a navigation names nothing after it. */
export const FIRST_REF: number = (crypto.getRandomValues(new Uint16Array(1))[0] ?? 0) * 2 ** 24;

const refs = new WeakMap<Element, number>();
const elements: WeakRef<Element>[] = [];

/** A number by which Node can name the element again, without any mark on the page. */
export function refOf(element: Element): number {
  let ref = refs.get(element);
  if (ref === undefined) {
    ref = FIRST_REF + elements.push(new WeakRef(element));
    refs.set(element, ref);
  }
  return ref;
}

export function elementOf(ref: number): Element | undefined {
  const element = elements[ref - FIRST_REF - 1]?.deref();
  return element?.isConnected ? element : undefined;
}
