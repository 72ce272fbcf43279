import type { Step } from './step.js';

export const ABOUT_TEXT: RegExp = /^to\.(have|contain)\.(text|title)/;

/** `expression` is such as `to.have.text`, and ends in `.array` for the items of a list. */
export function assertionPurpose(expression: string, isNot: boolean): Pick<Step, 'purpose' | 'list'> {
  const list = expression === 'to.have.count' || expression.endsWith('.array');
  const visible = expression === (isNot ? 'to.be.hidden' : 'to.be.visible');
  const readsText = (ABOUT_TEXT.test(expression) && !isNot) || /value|aria/.test(expression) || list;
  const isOfPresence = /^to\.(be\.(visible|hidden|attached|detached|in\.viewport)|have\.count)$/.test(expression);
  const isOfState = !ABOUT_TEXT.test(expression) && !expression.includes('aria');
  const checks = isOfPresence ? 'presence' : isOfState ? 'state' : undefined;
  return { purpose: { need: 'any', visible, asserts: true, readsText, checks }, list };
}
