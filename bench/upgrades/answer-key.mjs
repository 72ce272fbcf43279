/**
 * Runs in the page. Describes the right answer by position alone, so that no attribute gives it away:
 * `expected`, `sameControl` (its inner parts, tight wrappers and labels) and `without` (what its twin lacks).
 */
export function answerKey(elements) {
  const CONTROL = 'a, button, input:not([type=hidden]), select, textarea';
  const pathOf = (element) =>
    element === document.body
      ? 'body'
      : `${pathOf(element.parentElement)} > :nth-child(${[...element.parentElement.children].indexOf(element) + 1})`;
  const textOf = (element) => element.textContent.replace(/\s+/g, '');
  const wraps = (outer, inner) => {
    const [big, small] = [outer.getBoundingClientRect(), inner.getBoundingClientRect()];
    const isTight = big.height <= small.height + 24 && big.width <= small.width + 64;
    const isAlone = [...outer.querySelectorAll(CONTROL)].every((one) => one.contains(inner) || inner.contains(one));
    return isTight && isAlone && textOf(outer) === textOf(inner) && !outer.matches('body, td, th');
  };
  const wrappersOf = (element) => {
    const all = [];
    for (let outer = element.parentElement; wraps(outer, element); outer = outer.parentElement) all.push(outer);
    return all;
  };
  const partsOf = (element) => {
    const isOneControl = element.querySelectorAll(CONTROL).length <= 1;
    const isPart = (part) =>
      element.matches(CONTROL) || textOf(part) === textOf(element) || (isOneControl && textOf(part) === '');
    return [...element.querySelectorAll('*')].filter(isPart);
  };
  const join = (all) => [...new Set(all)].map(pathOf).join(', ');

  const expected = join(elements);
  if (elements.length > 1) return { expected, without: expected };
  const [element] = elements;
  const [wrappers, labels] = [wrappersOf(element), [...(element.labels ?? [])]];
  // A click on the label of a box still ticks it, so the label goes with it.
  const gone = [wrappers.at(-1) ?? element, ...(element.matches('[type=checkbox], [type=radio]') ? labels : [])];
  return {
    expected,
    sameControl: join([element, ...wrappers, ...partsOf(element), ...labels]),
    without: join(gone.filter((one) => !gone.some((other) => other !== one && other.contains(one)))),
  };
}

/** A target's case and its twin, whose id ends in `/twin`. With no key the target is gone, and has no twin. */
export function withTwin({ id, selector, action }, key) {
  if (!key) return [{ id: `${id}/gone`, selector, action, expected: null }];
  const { expected, sameControl, without } = key;
  return [
    { id, selector, action, expected, sameControl },
    { id: `${id}/twin`, selector, action, expected: null, without },
  ];
}
