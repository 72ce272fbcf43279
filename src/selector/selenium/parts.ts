// A Selenium selector is a row of parts: `by.css=.row >> by.item=2 >> by.held >> by.linkText="Edit"`.

/** The ways to find that a selector keeps apart. Selenium sends `By.className` and `By.tagName` as CSS. */
const WAYS = ['css', 'id', 'name', 'xpath', 'linkText', 'partialLinkText'] as const;
export type Way = (typeof WAYS)[number];

/**
 * `item` takes one of the matches, `visible` those that show, `shadow` their shadow roots and `frame` enters one.
 * `held` ends the story of an element that the test holds, and `unknown` finds nothing.
 */
const MARKS = ['item', 'visible', 'shadow', 'frame', 'held', 'unknown'] as const;

/** The body of `id` and `name` is CSS too, and that of a link's text is JSON. */
export interface ByPart {
  how: Way | (typeof MARKS)[number];
  body: string;
}

const START = String.raw`by\.(?:(?:${WAYS.join('|')}|item)=|(?:${MARKS.join('|')})(?= >> |$))`;
const FIRST = new RegExp(`^${START}`);
const JOINT = new RegExp(` >> (?=${START})`);

export const isSelenium = (selector: string): boolean => FIRST.test(selector);

export const isWay = (how: string): how is Way => (WAYS as readonly string[]).includes(how);

export function splitParts(selector: string): ByPart[] {
  return selector.split(JOINT).map((source) => {
    const [, how, body = ''] = (isSelenium(source) && /^by\.(\w+)=?(.*)$/s.exec(source)) || [];
    return how ? { how: how as ByPart['how'], body } : { how: 'css', body: source };
  });
}

export const joinParts = (parts: ByPart[]): string =>
  parts.map(({ how, body }) => `by.${how}${isWay(how) || how === 'item' ? `=${body}` : ''}`).join(' >> ');

/** A selector with one more mark. */
export const marked = (selector: string, how: ByPart['how'], body = ''): string =>
  `${selector} >> ${joinParts([{ how, body }])}`;

/** A search, within what `root` stands for if that is given. */
export const searchIn = (root: string | undefined, part: ByPart): string =>
  root === undefined ? joinParts([part]) : marked(root, part.how, part.body);

/** What stands for an element that no locator of ours has found, such as the result of a script. */
export const UNKNOWN_ELEMENT: string = joinParts([{ how: 'unknown', body: '' }]);

/** The last search of a selector: the one that its step makes itself. */
export const lastSearchOf = (selector: string): ByPart | undefined =>
  splitParts(selector).findLast(({ how }) => isWay(how));
