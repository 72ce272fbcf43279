/** The bytes that follow the first of a UTF-8 character, as windows-1252 shows them. */
const TAIL = '[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';

export type Fault = 'missing-value' | 'template-hole' | 'markup-as-text' | 'garbled-letters' | 'translation-key';

const FAULTS: [Fault, RegExp][] = [
  ['missing-value', /(?<![\p{L}\d_])(undefined|null|NaN|Invalid Date)(?![\p{L}\d_])|\[object \w+\]/u],
  ['template-hole', /\{\{|\}\}|\{\s*[\w.$]*\s*\}|\{\w+, *\w+,|<%|%(\(\w+\)|\d\$)?[sd]\b|%@|__\w+__|\[\[.+\]\]/],
  ['markup-as-text', /&(#x?[\da-f]+|[a-z]{2,8});|<\/[a-z]+>|<br\s*\/?>|\\u[\da-f]{4}/i],
  ['garbled-letters', new RegExp(`\\ufffd|[ÂÃÄÅÎÏÐÑ×ØÙ]${TAIL}|[à-ð]${TAIL}{2}|\\p{L}\\?+\\p{Ll}{2}|\\?{3}`, 'u')],
];

/** Names as a program writes them. */
const KEYS = [
  /^\W{0,2}[a-z][\w-]+([._:][a-z][\w-]+)+\W{0,2}$/i, // cart.add, ADD_TO_CART, shop:add
  /^[a-z]{2,}([A-Z][a-z]+)+$/, // addToCart
  /^[a-z]+(-[a-z]+){2,}$/, // add-to-cart
  /(?<![\w./@-])(?!www\.)[a-z_]{2,}(\.[a-z_]\w+){2,}(?![\w/@])/i, // translation missing: en.cart.add
];

/**
 * What is wrong with a text, if it is one that no author wrote and `before` was not like that. Data, such as a file's
 * name, may look like a translation key.
 */
export function brokenText(before: string, now: string, isData = false): Fault | undefined {
  if (before === now) return undefined;
  const fault = FAULTS.find(([, shape]) => shape.test(now) && !shape.test(before));
  return fault?.[0] ?? (!isData && isKey(now) && !isKey(before) ? 'translation-key' : undefined);
}

const isKey = (text: string): boolean => KEYS.some((shape) => shape.test(text));
