import { findAll, holds, lineOf, rootsIn } from './elements.js';
import { CONTROLS, elementOf, FIELDS, refOf } from './markup.js';

/**
 * For a driver whose selectors stay out of shadow roots: the outermost component of which the element `ref` is the one
 * control, if a click in its middle reaches that. No component around one of the `scopes` will do.
 */
export function hostToTouch(_: Element[], { ref, scopes }: { ref: number; scopes: number[] }): number | undefined {
  const element = elementOf(ref);
  if (!element) return undefined;
  const inside = scopes.flatMap((scope) => elementOf(scope) ?? []);
  const hosts = lineOf(element).filter(
    (step, index, line) => index > 0 && line[index - 1]?.parentNode === step.shadowRoot,
  );
  const host = hosts.findLast((next) => !inside.some((scope) => holds(next, scope)));
  const controls = host ? findAll(`${CONTROLS},${FIELDS}`, rootsIn(host)) : [];
  if (!host || controls.length !== 1 || controls[0] !== element) return undefined;
  const outer = host.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  const x = outer.left + outer.width / 2;
  const y = outer.top + outer.height / 2;
  return x > inner.left && x < inner.right && y > inner.top && y < inner.bottom ? refOf(host) : undefined;
}
