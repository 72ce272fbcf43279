// Between the parts of a selector and the string that a test gives to `$`. A part has its texts in quotes, which is how
// the engine knows what may be data.
import { type NativeSearch, nativeString, readSearch, type Strategy, textOfString } from '../native/read-search.js';
import { type SearchPart, SearchSyntax } from '../searches/syntax.js';

/** Appium's strategies, each with what its string starts with. The first way of each is WebdriverIO's short one. */
const NATIVE = {
  accessibilityId: ['accessibility id', '~'],
  id: ['id', 'id='],
  className: ['class name', ''],
  nativeXpath: ['xpath', ''],
  uiSelector: ['uiautomator', 'android='],
  predicate: ['predicate', '-ios predicate string:'],
  classChain: ['class chain', '-ios class chain:'],
  namedAccessibilityId: ['accessibility id', 'accessibility id:'],
  namedId: ['id', 'id:'],
  namedClassName: ['class name', 'class name:'],
  namedXpath: ['xpath', 'xpath:'],
  namedUiSelector: ['uiautomator', '-android uiautomator:'],
} as const satisfies Record<string, [Strategy, start: string]>;

type NativeWay = keyof typeof NATIVE;
const NATIVE_WAYS = Object.keys(NATIVE) as NativeWay[];

/** `text` is such as `button=Save`, or `*=Save` for a link. */
export type Way = 'css' | 'xpath' | 'text' | 'aria' | 'role' | NativeWay;
export type WdioPart = SearchPart<Way>;

export const WDIO_SYNTAX: SearchSyntax<Way> = new SearchSyntax('wdio', [
  'css',
  'xpath',
  'text',
  'aria',
  'role',
  ...NATIVE_WAYS,
]);

const XPATH = /^(\.{0,2}\/|\(|\*\/|\.\.?$)/;
const CLASS_NAME = /^(XCUIElementType|android\.(widget|view))/i;
/** What stands before the text: a tag, a class or an id, an attribute, and how the text is compared. */
export const TEXT_HEAD: RegExp =
  /^([a-z\d|-]*(?:[.#]-?[_a-zA-Z][\w-]*)?(?:\[-?[_a-zA-Z][\w-]*(?:=["'][\w\-. ]+["'])?\])?)(\.?\*?=)(?=.)/;
/** A strategy that is named, a picture, a tag in brackets, or what only Appium knows. */
const NO_CSS = /^([-a-z ]+ (selector|text|name|id):|(id|xpath|name):|-android |-ios |>>>|~|(id|android|ios)=)|^<.*>$/;

export const isNativeWay = (how: string | undefined): how is NativeWay => Object.hasOwn(NATIVE, how ?? '');

export const strategyOf = (how: NativeWay): Strategy => NATIVE[how][0];

/** The way to write a strategy, short or by its name, as `like` is written. */
export function wayFor(strategy: Strategy, body: string, like: NativeWay): NativeWay {
  const ways = NATIVE_WAYS.filter((how) => strategyOf(how) === strategy);
  const isNamed = like.startsWith('named') || (strategy === 'class name' && !CLASS_NAME.test(body));
  return ways.at(isNamed ? -1 : 0) as NativeWay;
}

export const nativeSearchOf = ({ how, body }: WdioPart): NativeSearch | undefined =>
  isNativeWay(how) ? readSearch(strategyOf(how), body) : undefined;

/** Gives `undefined` for what is not taken apart, which is then left to WebdriverIO. */
export function fromWritten(written: unknown, isNative: boolean): WdioPart | undefined {
  if (typeof written !== 'string' || written === '' || /\.(jpe?g|gif|png|bmp|svg)$/i.test(written)) return undefined;
  return isNative ? fromNative(written) : fromWeb(written);
}

/** Gives `undefined` for a part that no string says. */
export function toWritten({ how, body }: WdioPart): string | undefined {
  if (isNativeWay(how)) {
    const [strategy, start] = NATIVE[how];
    return nativeSearchOf({ how, body }) && start + (isQuoted(strategy) ? textOfString(body) : body);
  }
  if (how === 'css' || how === 'xpath') return fromWeb(body)?.how === how ? body : undefined;
  if (how === 'role') return `role/${body}`;
  const [head = ''] = how === 'text' ? (TEXT_HEAD.exec(body) ?? []) : [];
  const literal = body.slice(head.length);
  if (!/^"(?:[^"\\]|\\.)+"$/s.test(literal)) return undefined;
  return how === 'aria' ? `aria/${textOfString(literal)}` : head ? head + textOfString(literal) : undefined;
}

const isQuoted = (strategy: Strategy): boolean => strategy === 'id' || strategy === 'accessibility id';

function fromWeb(written: string): WdioPart | undefined {
  if (NO_CSS.test(written)) return undefined;
  if (XPATH.test(written)) return { how: 'xpath', body: written };
  if (written.startsWith('aria/')) return { how: 'aria', body: nativeString(written.slice('aria/'.length)) };
  if (written.startsWith('role/')) return { how: 'role', body: written.slice('role/'.length) };
  const [head] = TEXT_HEAD.exec(written) ?? [];
  return head ? { how: 'text', body: head + nativeString(written.slice(head.length)) } : { how: 'css', body: written };
}

function fromNative(written: string): WdioPart | undefined {
  const byStart = NATIVE_WAYS.find((how) => NATIVE[how][1] && written.startsWith(NATIVE[how][1]));
  const how = byStart ?? (XPATH.test(written) ? 'nativeXpath' : CLASS_NAME.test(written) ? 'className' : undefined);
  if (!how) return undefined;
  const [strategy, start] = NATIVE[how];
  const rest = written.slice(start.length);
  const part: WdioPart = { how, body: isQuoted(strategy) ? nativeString(rest) : rest };
  return nativeSearchOf(part) && part;
}
