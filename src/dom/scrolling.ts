import type { Scroller } from '../driver/capabilities.js';
import { findAll, isVisible } from './elements.js';
import { elementOf, markupOf } from './markup.js';

const OVERFLOW = 20; // Pixels. Less is rounding or padding, and hides nothing.

/** What can be scrolled: the largest containers first, then the page. */
export function scrollers(): Scroller[] {
  const page = document.scrollingElement ?? document.documentElement;
  const scrolls = (element: Element, overflow: 'overflowY' | 'overflowX'): boolean =>
    element === page || (/auto|scroll/.test(getComputedStyle(element)[overflow]) && isVisible(element));
  const area = (element: Element): number => element.clientWidth * element.clientHeight;
  const overflowing = findAll('body,body *,:host *')
    .filter(
      (element) =>
        element.scrollHeight > element.clientHeight + OVERFLOW || element.scrollWidth > element.clientWidth + OVERFLOW,
    )
    .filter((element) => element !== page && !element.matches('textarea,select,pre') && !snaps(element))
    .sort((a, b) => area(b) - area(a));
  return [...overflowing, page].flatMap((element): Scroller[] => {
    const { scrollHeight, clientHeight, scrollWidth, clientWidth, scrollTop, scrollLeft } = element;
    if (scrollHeight > clientHeight + OVERFLOW && scrolls(element, 'overflowY'))
      return [{ ...markupOf(element), axis: 'top', position: scrollTop, window: clientHeight }];
    const sideways = element !== page && scrollWidth > clientWidth + OVERFLOW && scrolls(element, 'overflowX');
    return sideways ? [{ ...markupOf(element), axis: 'left', position: scrollLeft, window: clientWidth }] : [];
  });
}

/** In a calendar's months or a picker's wheel, the position is the user's choice, and scrolling back may not undo it. */
const snaps = (element: Element): boolean => getComputedStyle(element).scrollSnapType.includes('mandatory');

/** Gives the position that was reached. */
export function scrollTo(_: Element[], { ref, axis, position }: Pick<Scroller, 'ref' | 'axis' | 'position'>): number {
  const element = elementOf(ref);
  element?.scrollTo({ [axis]: position, behavior: 'instant' });
  return (axis === 'top' ? element?.scrollTop : element?.scrollLeft) ?? 0;
}
