import type { PageQuestion } from '../../dom/webdriver.js';
import type { Ref } from '../../driver/driver.js';
import type { Dialect } from '../../selector/locator.js';
import { BY, type ByPart, type Way } from '../../selector/selenium/by.js';
import { SELENIUM } from '../../selector/selenium/dialect.js';
import type { Held } from '../../webdriver/driver/held.js';
import type { Reply } from '../../webdriver/driver/page-script.js';
import { IS_GONE, SessionDriver } from '../../webdriver/driver/session-driver.js';
import { readLocator } from './read-locator.js';

/** Selenium's locators mean the same to a script, so the page itself searches. */
export class SeleniumDriver extends SessionDriver<Way> {
  readonly dialect: Dialect = SELENIUM;
  protected readonly syntax = BY;
  private readonly held = new Map<string, Held>();

  /** From now on, its selector stands for this very element. */
  hold(held: Held | undefined): void {
    if (held) this.held.set(held.selector, held);
  }

  /** What a search finds just now, and the fingerprint of that. It may stand in for the test's own command. */
  quickLook(parts: ByPart[], root: Held | undefined, returns: number): Promise<Reply | undefined> {
    const question = { parts, probe: 'look', argument: {}, returns };
    return this.quietly(() => this.session.ask(question, root?.handle, false));
  }

  override async resolve(selectors: string[]): Promise<(Ref[] | undefined)[]> {
    const searches = selectors.map((selector) => BY.split(selector));
    // A search in another frame, or from an element that the test holds, needs commands of its own.
    if (searches.flat().some(({ how }) => how === 'frame' || how === 'held')) return super.resolve(selectors);
    const found = (await this.probeIn([], () => this.session.ask({ searches }))) as (Ref[] | null)[] | undefined;
    return selectors.map((_, at) => found?.[at] ?? undefined);
  }

  selectorFor(locator: string): Promise<string> {
    return readLocator(locator);
  }

  /** Starts at the element that the test holds, or if that is gone, at the one that its locator finds now. */
  protected async search(parts: ByPart[], question: PageQuestion): Promise<Reply> {
    const [selector, rest] = BY.splitAtHeld(parts);
    const held = this.held.get(selector);
    if (!held) return this.session.ask({ ...question, parts });
    return this.session.ask({ ...question, parts: rest }, held.handle).catch((error: Error) => {
      if (!IS_GONE.test(error.name)) throw error;
      return this.session.ask({ ...question, parts: [...BY.split(held.path), ...rest] });
    });
  }
}
