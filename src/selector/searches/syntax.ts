// A WebDriver client finds an element by a row of searches, each within the result of the one before.
// Its selector is that row: `by.css=.row >> by.item=2 >> by.held >> by.linkText="Edit"`.

/**
 * `item` takes one of the matches, `visible` those that show, `shadow` their shadow roots and `frame` enters one.
 * `held` ends the story of an element that the test holds, and `unknown` finds nothing.
 */
const MARKS = ['item', 'visible', 'shadow', 'frame', 'held', 'unknown'] as const;
export type Mark = (typeof MARKS)[number];

/** A search, by one of a framework's ways to find, or a mark. */
export interface SearchPart<Way extends string = string> {
  how: Way | Mark;
  body: string;
}

/** The selectors of one framework. Each part starts with `name`, and one that does not is CSS. */
export class SearchSyntax<Way extends string = string> {
  /** What stands for an element that no locator of ours has found, such as the result of a script. */
  readonly unknownElement: string;
  private readonly first: RegExp;
  private readonly joint: RegExp;

  constructor(
    private readonly name: string,
    private readonly ways: readonly Way[],
  ) {
    const start = String.raw`${name}\.(?:(?:${ways.join('|')}|item)=|(?:${MARKS.join('|')})(?= >> |$))`;
    this.first = new RegExp(`^${start}`);
    this.joint = new RegExp(` >> (?=${start})`);
    this.unknownElement = this.join([{ how: 'unknown', body: '' }]);
  }

  owns(selector: string): boolean {
    return this.first.test(selector);
  }

  isWay(how: string): how is Way {
    return (this.ways as readonly string[]).includes(how);
  }

  split(selector: string): SearchPart<Way>[] {
    return selector.split(this.joint).map((source) => {
      const [, how = 'css', body = source] = (this.owns(source) && /^\w+\.(\w+)=?(.*)$/s.exec(source)) || [];
      return { how: how as Way | Mark, body };
    });
  }

  join(parts: SearchPart<Way>[]): string {
    return parts
      .map(({ how, body }) => `${this.name}.${how}${this.isWay(how) || how === 'item' ? `=${body}` : ''}`)
      .join(' >> ');
  }

  /** The selector of the last element that the test holds, which is empty with none, and the parts after it. */
  splitAtHeld(parts: SearchPart<Way>[]): [held: string, rest: SearchPart<Way>[]] {
    const end = parts.findLastIndex(({ how }) => how === 'held') + 1;
    return [this.join(parts.slice(0, end)), parts.slice(end)];
  }

  /** A selector with one more mark. */
  marked(selector: string, how: Mark, body = ''): string {
    return this.searchIn(selector, { how, body });
  }

  /** A search, within what `root` stands for if that is given. */
  searchIn(root: string | undefined, part: SearchPart<Way>): string {
    return (root === undefined ? '' : `${root} >> `) + this.join([part]);
  }

  /** The last search of a selector: the one that its step makes itself. */
  lastSearchOf(selector: string): SearchPart<Way> | undefined {
    return this.split(selector).findLast(({ how }) => this.isWay(how));
  }
}
