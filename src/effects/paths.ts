import { pageShape } from '../portable/address.js';
import { HIDDEN } from './effect.js';

const ID = '*';
/** Such as `v2` or `step-3`. Any other segment with a digit is an item's id. */
const NUMBERED_WORD = /^[a-z_-]+\d{1,2}$/;
const VERSION = /^(v\d+|api)$/;

/** The shape of an address, without the ids that `pageShape` keeps. */
export const pathOf = (url: string): string => withoutIds(pageShape(url));

export const withoutIds = (path: string): string =>
  path.replace(/[^/#]*\d[^/#]*/g, (segment) => (NUMBERED_WORD.test(segment) ? segment : ID));

/** The path of a request's line, such as `PUT /api/orders/*`. */
export const pathIn = (line: string): string => line.split(' ')[1] ?? '';

export const namesAnItem = (path: string): boolean => path.includes(ID);

/** Whether a path is the recorded one, perhaps under a prefix or another version. A route may also have grown deeper. */
export function isSamePath(before: string, now: string, { mayBeDeeper }: { mayBeDeeper: boolean }): boolean {
  const was = segmentsOf(before);
  const is = segmentsOf(now);
  if (was.length === 0) return is.length === 0;
  const fitsAt = (start: number): boolean => was.every((segment, at) => isSameSegment(segment, is[start + at]));
  const isBroken = is.some((segment) => /^(undefined|null|NaN)$/.test(segment) && !was.includes(segment));
  return !isBroken && (mayBeDeeper ? is.some((_, start) => fitsAt(start)) : fitsAt(is.length - was.length));
}

const segmentsOf = (path: string): string[] => path.split(/[/#!]/).filter((part) => part && !VERSION.test(part));

function isSameSegment(before: string, now: string | undefined): boolean {
  if (now === undefined) return false;
  // A random id may happen to have no digit, but it is no plain word.
  const isId = (segment: string): boolean => segment === ID || /[A-Z].*[A-Z]/.test(segment);
  return before === now || before.includes(HIDDEN) || (isId(before) && isId(now));
}

/** Whether two lines, such as `PUT /api/orders/*`, name one request. */
export function isSameRequest(before: string, now: string): boolean {
  const [method, path = '', operation] = before.split(' ');
  const [methodNow, pathNow = '', operationNow] = now.split(' ');
  if (operation && operationNow) return operation === operationNow || operation.includes(HIDDEN);
  // A driver that cannot see a request's body has no operation for it.
  return method === methodNow && isSamePath(path, pathNow, { mayBeDeeper: false });
}
