import type { PageQuestion, PageState } from '../../dom/webdriver.js';
import type { Activity } from '../../driver/activity.js';
import type { PageEvent } from '../../driver/outline.js';
import { now } from '../../engine/pause.js';
import { pageShape } from '../../portable/address.js';
import { AWAITED, isSameSite, noteOf } from '../../worker/request-note.js';
import { Queue } from '../queue.js';
import type { Commands } from './commands.js';
import { askPage, type Reply } from './page-script.js';
import type { Traffic } from './traffic.js';
import { WATCH_REQUESTS } from './watch-requests.js';

/** One WebDriver session: the order of what is sent to it, and what is known of its current page. */
export class Session {
  /** The test's steps, in the order of their start. */
  readonly steps: Queue = new Queue();
  /** Our own scripts. One may be in another frame for a moment, and one that came late could dismiss the test's alert. */
  readonly scripts: Queue = new Queue();
  state: PageState | undefined;
  hasQuit = false;
  /** The time of the scripts that the test would have had no command for. */
  addedMs = 0;
  /** Stands for the window that the test is in. */
  tab: object = {};
  /** Passes what the pages do on to the test that used the session last. */
  tell: (event: PageEvent) => void = () => {};
  private bidi: Traffic | undefined;
  /** The windows whose documents watch their requests from the start. */
  private readonly watched = new Set<string>();
  private opening: Promise<void> | undefined;
  /** The shape of the address that the test has just opened. */
  private asked: string | undefined;
  private isNewDocument = true;
  private alert: Error | undefined;

  constructor(
    readonly commands: Commands,
    private readonly onPasted: (text: string) => void,
  ) {}

  get traffic(): Traffic | undefined {
    return this.bidi?.isClosed ? undefined : this.bidi;
  }

  /** Settles once the session may get the test's next command. */
  async ready(): Promise<void> {
    this.opening ??= this.open().catch(() => {});
    await Promise.all([this.opening, this.scripts.idle]);
  }

  /** The test sends a command after which the page may be another. It `loads` a document, perhaps from a `url`. */
  moveOn({ url, loads = false }: { url?: unknown; loads?: boolean } = {}): void {
    this.traffic?.stepBegins();
    this.asked = typeof url === 'string' && URL.canParse(url) ? pageShape(url) : undefined;
    this.isNewDocument ||= loads;
  }

  /** The test has switched to a window. */
  async switchWindow(): Promise<void> {
    this.tab = {};
    await this.enterWindow().catch(() => {});
  }

  end(): void {
    this.hasQuit = true;
    void this.opening?.then(() => this.bidi?.close());
  }

  /** Runs a script of ours. `isAdded` is `false` for one that stands in for a command of the test's. */
  async ask(question: PageQuestion, start?: object, isAdded = true): Promise<Reply> {
    const began = now();
    try {
      const reply = await askPage(this.commands, question, start, this.isNewDocument);
      this.isNewDocument = false;
      this.state = reply.state;
      if (!this.traffic) this.tellEnded(reply.state);
      for (const text of reply.pasted) this.onPasted(text);
      if (isAdded || reply.hasLoaded) this.addedMs += now() - began;
      return reply;
    } catch (error) {
      const isAlert = error instanceof Error && error.name === 'UnexpectedAlertOpenError';
      if (isAlert && this.commands.dismissesAlerts) this.alert ??= error;
      throw error;
    }
  }

  /** A script that meets an alert dismisses it. The test's own command would have met it instead, and must fail on it. */
  takeAlert(): Error | undefined {
    const { alert } = this;
    this.alert = undefined;
    return alert;
  }

  activity(): Activity {
    const { url = '', document = 0, isFrame, status, requests } = this.state ?? {};
    const page = pageShape(url);
    // The page itself knows which requests had an HTTP error, though not their methods.
    const seenByPage = (requests?.failed ?? []).flatMap((request) => {
      const note = noteOf({ ...request, method: 'to' }, false, url);
      return note ? [{ ...note, failure: `HTTP ${request.status}`, status: request.status }] : [];
    });
    const heard = this.traffic?.activity();
    // While the test intercepts responses, BiDi tells of a document only at its end, which clears its earlier failures.
    const pathOf = ({ line }: { line: string }): string => line.replace(/^\S+/, '');
    const unheard = seenByPage.filter((seen) => !heard?.failed.some((other) => pathOf(other) === pathOf(seen)));
    return {
      page,
      status,
      documents: document,
      redirectedFrom: this.asked !== page && !isFrame ? this.asked : undefined,
      ...(heard ?? { pending: [], hasThrown: false, hasGap: requests?.hasGap }),
      failed: [...(heard?.failed ?? []), ...unheard],
    };
  }

  /** Without BiDi, the page itself tells of its requests, once they have ended and without their methods. */
  private tellEnded({ url: pageUrl, requests }: PageState): void {
    for (const id of requests.ended.filter(({ url, type }) => AWAITED.has(type) && isSameSite(url, pageUrl))) {
      this.tell({ type: 'request', id, request: { method: '', url: id.url, type: id.type } });
      // Not every browser tells a status.
      this.tell({ type: 'answer', id, status: id.status || 200 });
    }
  }

  private async open(): Promise<void> {
    this.bidi = await this.commands.openTraffic((event) => this.tell(event));
    if (!this.traffic) await this.enterWindow();
  }

  private async enterWindow(): Promise<void> {
    const { traffic, commands } = this;
    if (!traffic && !commands.runInNewDocuments) return;
    // The test may have named the window by something other than its handle.
    const handle = await commands.windowHandle();
    if (traffic) traffic.current = handle;
    else if (!this.watched.has(handle)) {
      this.watched.add(handle);
      // Our first script may come long after a document's first requests. A local Chromium can be told to watch earlier.
      await commands.runInNewDocuments?.(WATCH_REQUESTS);
    }
  }
}
