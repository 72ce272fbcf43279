import { By, Key, WebElement } from 'selenium-webdriver';
import type { PageQuestion } from '../../dom/webdriver.js';
import type { Activity } from '../../driver/activity.js';
import type { Capabilities, PageErrors } from '../../driver/capabilities.js';
import type { Driver, FramePath, Gesture, Ref } from '../../driver/driver.js';
import type { Outline } from '../../driver/outline.js';
import { CHECK_MS, pause } from '../../engine/pause.js';
import { cssCall, type Dialect, type Unit } from '../../selector/locator.js';
import { SELENIUM } from '../../selector/selenium/dialect.js';
import { type ByPart, joinParts, splitParts } from '../../selector/selenium/parts.js';
import { BrowserDriver, type ProbeName } from '../../worker/browser-driver.js';
import { safeError } from '../../worker/safe-error.js';
import type { Held } from './held.js';
import { cssPathOf, type Reply } from './page-script.js';
import { readLocator } from './read-locator.js';
import type { Session } from './session.js';

const IS_GONE = /^(StaleElementReference|NoSuchElement|NoSuchShadowRoot|DetachedShadowRoot)Error$/;
/** What a probe may meet without anything being wrong with it. */
const PAGE_MOVED_ON =
  /Stale|NoSuch|Detached|UnexpectedAlert|Timeout|unloaded|navigat|no longer|context|detached|closed|disconnected|crashed|ECONN/i;

/** The engine's view of the frame that a session is in, for one test. */
export class SeleniumDriver extends BrowserDriver implements Driver {
  readonly dialect: Dialect = SELENIUM;
  readonly seesOnlyVisible = false;
  readonly keyboard: Capabilities['keyboard'] = {
    pressEscape: () => this.inTurn(() => this.session.plain.actions().sendKeys(Key.ESCAPE).perform()),
  };
  readonly pointer: Capabilities['pointer'] = {
    moveAway: () => this.inTurn(() => this.session.plain.actions().move({ x: 0, y: 0 }).perform()),
  };
  private readonly held = new Map<string, Held>();
  private steps = 0;

  constructor(
    readonly session: Session,
    private readonly hasEnded: () => boolean,
    private readonly onBroken: (error: unknown) => void,
  ) {
    super();
  }

  /** From now on, its selector stands for this very element. */
  hold(held: Held | undefined): void {
    if (held) this.held.set(held.selector, held);
  }

  /** The page is asked only while a step runs, and the step ends only when it has answered. */
  async during<Result>(step: () => Promise<Result>): Promise<Result> {
    this.steps++;
    const running = step();
    await running.catch(() => {});
    this.steps--;
    await this.session.scripts.idle;
    const alert = this.session.takeAlert();
    return alert ? Promise.reject(alert) : running;
  }

  /** What a search finds just now, and the fingerprint of that. It may stand in for the test's own command. */
  glimpse(parts: ByPart[], root: Held | undefined, returns: number): Promise<Reply | undefined> {
    const question = { parts, probe: 'look', argument: {}, returns };
    return this.quietly(() => this.session.ask(question, root?.handle, false));
  }

  async resolve(selectors: string[]): Promise<(Ref[] | undefined)[]> {
    const searches = selectors.map(splitParts);
    // A search in another frame, or from an element that the test holds, needs commands of its own.
    if (searches.flat().some(({ how }) => how === 'frame' || how === 'held'))
      return Promise.all(selectors.map((selector) => this.probe(selector, 'refsOf')));
    const found = (await this.probeIn([], () => this.session.ask({ searches }))) as (Ref[] | null)[] | undefined;
    return selectors.map((_, at) => found?.[at] ?? undefined);
  }

  async count(selector: string): Promise<number | undefined> {
    return (await this.probe(selector, 'refsOf'))?.length;
  }

  async selectorFor(locator: string): Promise<string> {
    return readLocator(locator);
  }

  async waitFor(selector: string, state: 'attached' | 'visible'): Promise<boolean> {
    const look = await this.look(selector);
    const hasCome = state === 'visible' ? look?.visible === true : Boolean(look?.count);
    if (!hasCome) await pause(CHECK_MS);
    return hasCome;
  }

  act(frame: FramePath, ref: Ref, gesture: Gesture): Promise<void> {
    const { plain } = this.session;
    return this.inTurn(() =>
      this.withElement(frame, ref, async (element) => {
        if ('value' in gesture) return element.clear().then(() => element.sendKeys(gesture.value));
        if (gesture.type === 'hover') return plain.actions().move({ origin: element }).perform();
        if (gesture.type === 'press-enter') return element.sendKeys(Key.ENTER);
        const target = gesture.type === 'click' ? element : (await element.findElements(By.css('option')))[1];
        if (!target) throw new Error('it has no option to choose');
        return this.ownElement(target).click();
      }),
    );
  }

  isClosed(): boolean {
    return this.hasEnded() || this.session.hasQuit;
  }

  protected async run(place: string | FramePath, probe: ProbeName, argument: unknown): Promise<unknown> {
    // Whether the page is busy is told from its status and its requests together.
    if (probe === 'status') await this.session.traffic?.catchUp();
    if (typeof place !== 'string') return this.probeIn(partsOf(place), () => this.session.ask({ probe, argument }));
    const parts = splitParts(place);
    const end = parts.findLastIndex(({ how }) => how === 'frame') + 1;
    return this.probeIn(parts.slice(0, end), () => this.search(parts.slice(end), { probe, argument }));
  }

  protected activity(): Activity {
    return this.session.activity();
  }

  protected seesRequests(): boolean {
    return this.session.traffic !== undefined;
  }

  protected tab(): unknown {
    return this.session.tab;
  }

  /** A script would dismiss an open alert. Before an action, the test's own command would have done that too. */
  protected override async readOutline(
    what: string | FramePath,
    options: { isWhole: boolean },
  ): Promise<Outline | undefined> {
    const { session } = this;
    const isBeforeAction = typeof what === 'string';
    await session.ready();
    if (!isBeforeAction && (await session.plain.switchTo().alert().then(Boolean, isNotAbsent))) return undefined;
    const outline = await this.during(() => super.readOutline(what, options)).catch((alert: unknown) => {
      if (isBeforeAction) throw alert;
      return undefined;
    });
    await session.traffic?.catchUp();
    return outline;
  }

  protected async readErrors(): Promise<PageErrors> {
    const { uncaught = [], console: logged = [] } = this.session.traffic?.errors ?? {};
    const ask = (): Promise<{ value: string }[]> => this.session.plain.manage().getCookies();
    const cookies = (uncaught.length + logged.length > 0 && (await this.quietly(ask))) || [];
    const safe = (error: string): string => safeError(error, cookies);
    return { uncaught: uncaught.map(safe), console: logged.map(safe) };
  }

  protected async cssPath(frame: FramePath, ref: Ref): Promise<Unit[] | undefined> {
    const path = await this.quietly(() => this.withElement(frame, ref, (it) => cssPathOf(this.session.plain, it)));
    // No one selector leads into a shadow root. The last part serves a test that holds that root.
    return path?.slice(-1).map(cssCall);
  }

  protected isInChildFrame(): boolean {
    return this.session.state?.isFrame === true;
  }

  protected screenshot(): Promise<string> {
    return this.inTurn(() => this.session.plain.takeScreenshot());
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.session.scripts.add(() =>
      this.steps > 0 && !this.isClosed() ? work() : Promise.reject(new Error('its step is no longer running')),
    );
  }

  private quietly<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    return this.inTurn(work).catch((error: unknown) => {
      if (!PAGE_MOVED_ON.test(String(error)) && !this.isClosed()) this.onBroken(error);
      return undefined;
    });
  }

  private async probeIn(way: ByPart[], ask: () => Promise<Reply>): Promise<unknown> {
    const reply = await this.quietly(() => this.inFrame(way, ask));
    return reply?.result ?? undefined;
  }

  /** Starts at the element that the test holds, or if that is gone, at the one that its locator finds now. */
  private async search(parts: ByPart[], question: PageQuestion): Promise<Reply> {
    const end = parts.findLastIndex(({ how }) => how === 'held') + 1;
    const held = this.held.get(joinParts(parts.slice(0, end)));
    const rest = parts.slice(end);
    if (!held) return this.session.ask({ ...question, parts });
    return this.session.ask({ ...question, parts: rest }, held.handle).catch((error: Error) => {
      if (!IS_GONE.test(error.name)) throw error;
      return this.session.ask({ ...question, parts: [...splitParts(held.path), ...rest] });
    });
  }

  /** `way` leads into frames below the session's own, to which the session then returns. */
  private async inFrame<Result>(way: ByPart[], work: () => Promise<Result>): Promise<Result> {
    const end = way.findIndex(({ how }) => how === 'frame');
    if (end < 0) return work();
    const { session } = this;
    const { elements, state } = await this.search(way.slice(0, end), { returns: 1 });
    if (!elements[0]) throw new Error('its frame is no longer on the page');
    await session.plain.switchTo().frame(elements[0]);
    try {
      return await this.inFrame(way.slice(end + 1), work);
    } finally {
      session.state = state;
      await session.plain.switchTo().parentFrame();
    }
  }

  private withElement<Result>(
    frame: FramePath,
    ref: Ref,
    use: (element: WebElement) => Promise<Result>,
  ): Promise<Result> {
    return this.inFrame(partsOf(frame), async () => {
      const [element] = (await this.session.ask({ ref, returns: 1 })).elements;
      if (!element) throw new Error('the element is no longer on the page');
      return use(this.ownElement(element));
    });
  }

  /** The same element, with commands that are not taken for the test's. */
  private ownElement(element: WebElement): WebElement {
    return new WebElement(this.session.plain, element.getId());
  }
}

/** Any other error means that the session cannot be asked just now. */
const isNotAbsent = (error: unknown): boolean => Object(error).name !== 'NoSuchAlertError';

const partsOf = (frame: FramePath): ByPart[] => (frame.length > 0 ? splitParts(SELENIUM.print(frame)) : []);
