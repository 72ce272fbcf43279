/**
 * What a dry run knows of a value. `truthy` is an error, an object or a text, `filled` a list with something in it,
 * and `positive` a count of at least one. An object with a `pass` is a matcher's result.
 */
export type Value =
  boolean | number | null | '' | 'undefined' | 'unknown' | 'truthy' | 'list' | 'filled' | 'positive' | { pass: Value };

export type Truth = boolean | 'unknown';

export const truthOf = (value: Value): Truth => (value === 'unknown' ? value : value !== 'undefined' && Boolean(value));

export const not = (truth: Truth): Truth => (truth === 'unknown' ? truth : !truth);

export const isNullish = (value: Value): Truth =>
  value === 'unknown' ? value : value === null || value === 'undefined';

export const isList = (value: Value): boolean => value === 'list' || value === 'filled';

export function memberOf(owner: Value, name: string | undefined): Value {
  if (owner === 'filled') return name === 'length' || name === 'size' ? 'positive' : 'unknown';
  return owner === 'truthy' && (name === 'message' || name === 'stack') ? 'truthy' : 'unknown';
}

const isExact = (value: Value): boolean => typeof value === 'number' || value === true || truthOf(value) === false;

export function equals(left: Value, right: Value): Truth {
  if (isExact(left) && isExact(right)) return left === right;
  return [truthOf(left), truthOf(right)].sort().join() === 'false,true' ? false : 'unknown';
}

function isBelow(left: Value, right: Value): Truth {
  if (typeof left === 'number' && typeof right === 'number') return left < right;
  if (typeof left === 'number' && left < 1 && right === 'positive') return true;
  return left === 'positive' && typeof right === 'number' && right <= 1 ? false : 'unknown';
}

function add(left: Value, right: Value): Value {
  if (left === 'truthy' || right === 'truthy') return 'truthy';
  if (typeof right !== 'number') return 'unknown';
  if (typeof left !== 'number') return left === 'positive' && right >= 0 ? left : 'unknown';
  return left + right;
}

/** Lets go of a number beyond `highest`, so that a loop which counts comes to an end. */
export function blurred(value: Value, highest: number): Value {
  if (typeof value !== 'number' || Math.abs(value) <= highest) return value;
  return value >= 1 ? 'positive' : 'unknown';
}

function looselyEquals(left: Value, right: Value): Truth {
  if (isNullish(right) === true) return isNullish(left);
  return typeof left === 'number' && typeof right === 'number' ? left === right : 'unknown';
}

const OPERATORS: Record<string, (left: Value, right: Value) => Value> = {
  '===': equals,
  '!==': (left, right) => not(equals(left, right)),
  '==': looselyEquals,
  '!=': (left, right) => not(looselyEquals(left, right)),
  '<': isBelow,
  '>': (left, right) => isBelow(right, left),
  '>=': (left, right) => not(isBelow(left, right)),
  '<=': (left, right) => not(isBelow(right, left)),
  '+': add,
  '-': (left, right) => (typeof right === 'number' && left !== 'truthy' ? add(left, -right) : 'unknown'),
};

export const operate = (operator: string, left: Value, right: Value): Value =>
  OPERATORS[operator]?.(left, right) ?? 'unknown';
