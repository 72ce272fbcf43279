import type { PageQuestion } from '../../dom/webdriver.js';
import type { Activity } from '../../driver/activity.js';
import type { Capabilities, PageErrors } from '../../driver/capabilities.js';
import type { FramePath, Gesture, Ref } from '../../driver/driver.js';
import type { Outline } from '../../driver/outline.js';
import { CHECK_MS, pause } from '../../engine/pause.js';
import { cssCall, type Dialect, type Unit } from '../../selector/locator.js';
import type { SearchPart, SearchSyntax } from '../../selector/searches/syntax.js';
import { BrowserDriver, type ProbeName } from '../../worker/browser-driver.js';
import { safeError } from '../../worker/safe-error.js';
import { KEY } from './commands.js';
import { cssPathOf, type Reply } from './page-script.js';
import type { Session } from './session.js';
import type { DriverHost, StepDriver } from './step-driver.js';

const SECOND_OPTION = "return arguments[0].querySelectorAll('option')[1] ?? null;";
export const IS_GONE: RegExp = /^(StaleElementReference|NoSuchElement|NoSuchShadowRoot|DetachedShadowRoot)Error$/;
/** What a probe may meet without anything being wrong with it. */
const PAGE_MOVED_ON =
  /Stale|NoSuch|Detached|UnexpectedAlert|Timeout|unloaded|navigat|no longer|context|detached|closed|disconnected|crashed|ECONN/i;

/** The engine's view of the frame that a session is in, for one test. */
export abstract class SessionDriver<Way extends string> extends BrowserDriver implements StepDriver {
  abstract readonly dialect: Dialect;
  protected abstract readonly syntax: SearchSyntax<Way>;
  readonly seesOnlyVisible = false;
  readonly keyboard: Capabilities['keyboard'] = {
    pressEscape: () => this.inTurn(async () => void (await this.session.commands.pressKey(KEY.escape))),
  };
  readonly pointer: Capabilities['pointer'] = {
    moveAway: () => this.inTurn(async () => void (await this.session.commands.movePointer(undefined))),
  };
  private steps = 0;
  private framesEntered = 0;

  constructor(
    readonly session: Session,
    private readonly host: DriverHost,
  ) {
    super();
  }

  get lacksBidi(): boolean {
    return !this.session.traffic;
  }

  get addedMs(): number {
    return this.session.addedMs;
  }

  /** A probe has taken the session into a frame that the test is not in. */
  protected get isInOwnFrame(): boolean {
    return this.framesEntered > 0;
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

  resolve(selectors: string[]): Promise<(Ref[] | undefined)[]> {
    return Promise.all(selectors.map((selector) => this.probe(selector, 'refsOf')));
  }

  async count(selector: string): Promise<number | undefined> {
    return (await this.probe(selector, 'refsOf'))?.length;
  }

  abstract selectorFor(locator: string): Promise<string>;

  async waitFor(selector: string, state: 'attached' | 'visible'): Promise<boolean> {
    const look = await this.look(selector);
    const hasCome = state === 'visible' ? look?.visible === true : Boolean(look?.count);
    if (!hasCome) await pause(CHECK_MS);
    return hasCome;
  }

  act(frame: FramePath, ref: Ref, gesture: Gesture): Promise<void> {
    const { commands } = this.session;
    return this.inTurn(() =>
      this.withElement(frame, ref, async (element) => {
        if ('value' in gesture) await commands.clear(element).then(() => commands.sendKeys(element, gesture.value));
        else if (gesture.type === 'hover') await commands.movePointer(element);
        else if (gesture.type === 'press-enter') await commands.sendKeys(element, KEY.enter);
        else {
          const target = gesture.type === 'click' ? element : await commands.execute(SECOND_OPTION, [element]);
          if (!target) throw new Error('it has no option to choose');
          await commands.click(target);
        }
      }),
    );
  }

  isClosed(): boolean {
    return this.host.hasEnded() || this.session.hasQuit;
  }

  /** Asks the current frame about what these parts find in it. */
  protected abstract search(parts: SearchPart<Way>[], question: PageQuestion): Promise<Reply>;

  protected async run(place: string | FramePath, probe: ProbeName, argument: unknown): Promise<unknown> {
    // Whether the page is busy is told from its status and its requests together.
    if (probe === 'status') await this.session.traffic?.catchUp();
    if (typeof place !== 'string')
      return this.probeIn(this.partsOf(place), () => this.session.ask({ probe, argument }));
    const parts = this.syntax.split(place);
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
    if (!isBeforeAction && (await session.commands.findAlert().then(Boolean, isNotAbsent))) return undefined;
    const outline = await this.during(() => super.readOutline(what, options)).catch((alert: unknown) => {
      if (isBeforeAction) throw alert;
      return undefined;
    });
    await session.traffic?.catchUp();
    return outline;
  }

  protected async readErrors(): Promise<PageErrors> {
    const { uncaught = [], console: logged = [] } = this.session.traffic?.errors ?? {};
    const ask = (): Promise<{ value: string }[]> => this.session.commands.cookies();
    const cookies = (uncaught.length + logged.length > 0 && (await this.quietly(ask))) || [];
    const safe = (error: string): string => safeError(error, cookies);
    return { uncaught: uncaught.map(safe), console: logged.map(safe) };
  }

  protected async cssPath(frame: FramePath, ref: Ref): Promise<Unit[] | undefined> {
    const path = await this.quietly(() => this.withElement(frame, ref, (it) => cssPathOf(this.session.commands, it)));
    // No one selector leads into a shadow root. The last part serves a test that holds that root.
    return path?.slice(-1).map(cssCall);
  }

  protected isInChildFrame(): boolean {
    return this.session.state?.isFrame === true;
  }

  protected screenshot(): Promise<string> {
    return this.inTurn(() => this.session.commands.screenshot());
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.session.scripts.add(() =>
      this.steps > 0 && !this.isClosed() ? work() : Promise.reject(new Error('its step is no longer running')),
    );
  }

  protected quietly<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    return this.inTurn(work).catch((error: unknown) => {
      if (!PAGE_MOVED_ON.test(String(error)) && !this.isClosed()) this.host.onBroken(error);
      return undefined;
    });
  }

  protected async probeIn(way: SearchPart<Way>[], ask: () => Promise<Reply>): Promise<unknown> {
    const reply = await this.quietly(() => this.inFrame(way, ask));
    return reply?.result ?? undefined;
  }

  /** `way` leads into frames below the session's own, to which the session then returns. */
  private async inFrame<Result>(way: SearchPart<Way>[], work: () => Promise<Result>): Promise<Result> {
    const end = way.findIndex(({ how }) => how === 'frame');
    if (end < 0) return work();
    const { session } = this;
    const { elements, state } = await this.search(way.slice(0, end), { returns: 1 });
    if (!elements[0]) throw new Error('its frame is no longer on the page');
    await session.commands.enterFrame(elements[0]);
    this.framesEntered++;
    try {
      return await this.inFrame(way.slice(end + 1), work);
    } finally {
      this.framesEntered--;
      session.state = state;
      await session.commands.leaveFrame();
    }
  }

  private withElement<Result>(frame: FramePath, ref: Ref, use: (element: object) => Promise<Result>): Promise<Result> {
    return this.inFrame(this.partsOf(frame), async () => {
      const [element] = (await this.session.ask({ ref, returns: 1 })).elements;
      if (!element) throw new Error('the element is no longer on the page');
      return use(element);
    });
  }

  private partsOf(frame: FramePath): SearchPart<Way>[] {
    return frame.length > 0 ? this.syntax.split(this.dialect.print(frame)) : [];
  }
}

/** Any other error means that the session cannot be asked just now. */
const isNotAbsent = (error: unknown): boolean => Object(error).name !== 'NoSuchAlertError';
