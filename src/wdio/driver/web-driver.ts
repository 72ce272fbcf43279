import type { PageQuestion } from '../../dom/webdriver.js';
import type { Dialect } from '../../selector/locator.js';
import { WDIO } from '../../selector/wdio/dialect.js';
import { toWritten, type Way, WDIO_SYNTAX, type WdioPart } from '../../selector/wdio/written.js';
import type { Held } from '../../webdriver/driver/held.js';
import type { Reply } from '../../webdriver/driver/page-script.js';
import type { Session } from '../../webdriver/driver/session.js';
import { IS_GONE, SessionDriver } from '../../webdriver/driver/session-driver.js';
import type { DriverHost } from '../../webdriver/driver/step-driver.js';
import { quickLookOf } from '../../webdriver/steps/quick-look-of.js';
import type { QuickLook } from '../../webdriver/steps/search.js';
import { type Browser, type Element, handleOf, type Scope } from '../api.js';
import { asOwnCall } from '../own-calls.js';
import { readLocator } from './read-locator.js';
import type { WdioDriver } from './wdio-driver.js';

/**
 * What a string of WebdriverIO's finds differs with its version and with BiDi, which looks into shadow roots and asks the
 * browser for names. So WebdriverIO itself searches, and the page is asked about what it has found.
 */
export class WebDriver extends SessionDriver<Way> implements WdioDriver {
  readonly dialect: Dialect = WDIO;
  protected readonly syntax = WDIO_SYNTAX;
  private readonly held = new Map<string, Held<Element>>();
  /** The element of the latest step. The test may have got it before another came to match its selector first. */
  private given: { selector: string; element: Element } | undefined;

  constructor(
    private readonly browser: Browser,
    session: Session,
    host: DriverHost,
  ) {
    super(session, host);
  }

  hold(held: Held<Element>): void {
    this.held.set(held.selector, held);
  }

  async quickLook(selector: string, found: Element | undefined): Promise<QuickLook | Error | undefined> {
    await this.session.ready();
    this.given = found?.elementId ? { selector, element: found } : undefined;
    const question = { parts: [], probe: 'look', argument: {} };
    const ask = (elements: Element[]): Promise<Reply> => this.session.ask(question, elements.map(handleOf));
    const reply = await this.quietly(async () => (found?.elementId && (await unlessGone(ask([found])))) || ask([]));
    return quickLookOf(reply, this.session);
  }

  selectorFor(locator: string): Promise<string> {
    return readLocator(locator, false);
  }

  protected async search(parts: WdioPart[], question: PageQuestion): Promise<Reply> {
    // WebdriverIO does not follow us into a frame, and only plain CSS is asked for there.
    if (this.isInOwnFrame) return this.session.ask({ ...question, parts });
    const end = parts.findLastIndex(({ how }) => how !== 'visible') + 1;
    const found = await this.find(parts.slice(0, end));
    const { selector, element } = this.given ?? {};
    const place = found.findIndex(({ elementId }) => elementId === element?.elementId);
    if (place > 0 && selector === WDIO_SYNTAX.join(parts)) found.unshift(...found.splice(place, 1));
    return this.session.ask({ ...question, parts: parts.slice(end) }, found.map(handleOf));
  }

  /** Starts at the element that the test holds, or if that is gone, at the one that its locator finds now. */
  private async find(parts: WdioPart[]): Promise<Element[]> {
    const [selector, rest] = WDIO_SYNTAX.splitAtHeld(parts);
    const held = this.held.get(selector);
    if (!held) return follow([this.browser], parts);
    // A search within an element that has gone would wait for it to come back.
    const isThere = held.handle.elementId && (await unlessGone(this.session.ask({}, [handleOf(held.handle)])));
    return isThere ? follow([held.handle], rest) : follow([this.browser], [...WDIO_SYNTAX.split(held.path), ...rest]);
  }
}

const unlessGone = (reply: Promise<Reply>): Promise<Reply | undefined> =>
  reply.catch((error: Error) => (IS_GONE.test(error.name) ? undefined : Promise.reject(error)));

async function follow(starts: Scope[], parts: WdioPart[]): Promise<Element[]> {
  let found = starts;
  for (const part of parts) {
    const first = part.how === 'item' ? Number(part.body) : 0;
    if (part.how === 'item' || part.how === 'held') found = found.slice(first, first + 1);
    else found = (await Promise.all(found.map((scope) => findIn(scope, toWritten(part))))).flat();
  }
  return found as Element[];
}

/** A draft may be no selector at all to the browser. */
async function findIn(scope: Scope, written: string | undefined): Promise<Element[]> {
  const isInvalid = (error: unknown): boolean => /invalid ?selector/i.test(String(error));
  const search = async (): Promise<Element[]> => (written ? [...(await scope.$$(written))] : []);
  return asOwnCall(search).catch((error: unknown) => (isInvalid(error) ? [] : Promise.reject(error)));
}
