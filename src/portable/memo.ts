// Ways to call a pure function once for each argument. Callers share its answers, so must not change them.

const RECENT_TEXTS = 4096; // All the texts of an ordinary page, in about a megabyte.

interface Answers<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): void;
}

/** Keeps every answer but `undefined`. */
export function memo<Key, Value>(
  compute: (key: Key) => Value,
  known: Answers<Key, Value> = new Map(),
): (key: Key) => Value {
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

/** Keeps an answer for as long as its object lives. */
export const perObject = <Key extends object, Value>(compute: (key: Key) => Value): ((key: Key) => Value) =>
  memo(compute, new WeakMap());

/** Keeps only the recent answers, since a process sees ever new texts. */
export function perText<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return memo((text: string) => {
    if (known.size >= RECENT_TEXTS) known.clear();
    return compute(text);
  }, known);
}
