export const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

/** The options `inner`, and those of `outer` that it does not set. An `inner` that is no object stays, to be reported. */
export function mergeOptions(outer: unknown, inner: unknown): unknown {
  if (inner === undefined) return outer;
  if (!isPlainObject(outer) || !isPlainObject(inner)) return inner;
  return { ...outer, ...Object.fromEntries(Object.entries(inner).filter(([, value]) => value !== undefined)) };
}
