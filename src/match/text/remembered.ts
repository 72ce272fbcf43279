const REMEMBERED = 4096; // All the texts of an ordinary page, in about a megabyte.

/**
 * Keeps a function's recent answers, which callers must not change. A page repeats its classes throughout, and each
 * text is also what stands before and after its neighbours.
 */
export function remembered<Value>(compute: (text: string) => Value): (text: string) => Value {
  let known = new Map<string, Value>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= REMEMBERED) known = new Map();
      value = compute(text);
      known.set(text, value);
    }
    return value;
  };
}
