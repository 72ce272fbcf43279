import type { WebDriver } from 'selenium-webdriver';
import type { Activity } from '../../driver/activity.js';
import type { PageErrors } from '../../driver/capabilities.js';
import type { PageEvent } from '../../driver/outline.js';
import { firstLineOf } from '../../portable/errors.js';
import { RequestLog } from '../../worker/request-log.js';
import { isFault, noteOf } from '../../worker/request-note.js';
import { Queue } from '../queue.js';
import { warnOnce } from '../warn-once.js';
import { BidiConnection } from './bidi-connection.js';
import { BLOCKING, Intercepts } from './intercepts.js';
import { type RequestEvent, requestType } from './request-type.js';

const MOST_ERRORS = 50; // Of one document. A page that throws in a loop must not fill the memory.

/** The parts of the events of WebDriver BiDi that are used here. */
interface Params extends RequestEvent {
  context: string;
  parent?: string | null;
  redirectCount: number;
  request: RequestEvent['request'] & { request: string; method: string; url: string };
  handler?: string;
  message?: string;
  originalOpener?: string | null;
  errorText?: string;
  source: { context?: string };
  type: string;
  level: string;
  text: string | null;
}

interface Window {
  url: string;
  requests: RequestLog<string>;
  errors: PageErrors;
}

const EVENTS = [
  ...['network.responseCompleted', 'network.fetchError', 'log.entryAdded'],
  ...['contextCreated', 'contextDestroyed', 'userPromptOpened'].map((name) => `browsingContext.${name}`),
];

const ALERT_DISMISSED =
  "the browser has dismissed an alert at once, as it does when BiDi is on. To handle alerts in a test, add setAlertBehavior('ignore') beside enableBidi().";

/** The requests and errors of each window of a session, as WebDriver BiDi tells them. */
export class Traffic {
  private readonly windows = new Map<string, Window>();
  /** The window that each living frame is in. */
  private readonly owners = new Map<string, string>();
  /** The requests under way, each with the status of its answer once that has come. */
  private readonly statuses = new Map<string, number | undefined>();
  private readonly connection: BidiConnection<Params>;
  private readonly intercepts: Intercepts;
  /** Those of the blocking events that we are subscribed to, each with the id of its subscription. */
  private readonly subscribed = new Map<string, string | undefined>();
  private readonly changes = new Queue();

  private constructor(
    address: string,
    /** The handle of the window that the test is in. */
    public current: string,
    /** Nobody has said what is to become of alerts. */
    private readonly hasDefaultAlerts: boolean,
    private readonly tell: (event: PageEvent) => void,
  ) {
    this.connection = new BidiConnection(address, (method, params) => this.note(method, params));
    this.intercepts = Intercepts.of(address);
    this.intercepts.listeners.add(this.resubscribe);
  }

  /** Gives `undefined` for a session with no BiDi. The connection is our own, so the test's listeners get no more events. */
  static async open(driver: WebDriver, tell: (event: PageEvent) => void): Promise<Traffic | undefined> {
    const capabilities = await driver.getCapabilities();
    const address: unknown = capabilities.get('webSocketUrl');
    if (typeof address !== 'string') return undefined;
    const hasDefaultAlerts = capabilities.get('unhandledPromptBehavior') === 'dismiss and notify';
    const traffic = new Traffic(address, await driver.getWindowHandle(), hasDefaultAlerts, tell);
    await Promise.all([traffic.connection.send('session.subscribe', { events: EVENTS }), traffic.resubscribe()]);
    return traffic;
  }

  /** Its socket could not be opened, or has broken. */
  get isClosed(): boolean {
    return this.connection.isClosed;
  }

  get errors(): PageErrors {
    return this.windowOf(this.current).errors;
  }

  activity(): Pick<Activity, 'pending' | 'failed' | 'hasThrown'> {
    const { requests, errors } = this.windowOf(this.current);
    const isAlive = (request: string): boolean => {
      const [context = ''] = request.split(' ');
      return context === this.current || this.owners.has(context);
    };
    return { pending: requests.pending(isAlive), failed: requests.failed, hasThrown: errors.uncaught.length > 0 };
  }

  /** Events come by another way than answers do, and on a busy machine later. The answer to a command follows them. */
  async catchUp(): Promise<void> {
    if (!this.isClosed) await this.connection.send('browsingContext.getTree', { maxDepth: 0 });
  }

  stepBegins(): void {
    this.windowOf(this.current).requests.stepBegins();
  }

  close(): void {
    this.intercepts.listeners.delete(this.resubscribe);
    this.connection.close();
  }

  /** Each event has a subscription of its own, since one is ended as a whole. */
  private readonly resubscribe = (): Promise<void> =>
    this.changes.add(async () => {
      for (const event of BLOCKING) {
        const isAllowed = this.intercepts.allows(event);
        if (this.isClosed || isAllowed === this.subscribed.has(event)) continue;
        const [byName, id] = [{ events: [event] }, this.subscribed.get(event)];
        if (this.subscribed.delete(event))
          await this.connection.send('session.unsubscribe', id ? { subscriptions: [id] } : byName);
        else this.subscribed.set(event, (await this.connection.send('session.subscribe', byName))?.subscription);
      }
    });

  private note(method: string, params: Params): void {
    const { context, parent } = params;
    if (method === 'log.entryAdded') this.noteError(params);
    else if (method.startsWith('network.')) this.noteRequest(method, params);
    else if (method.endsWith('PromptOpened')) {
      this.tell({ type: 'prompt', message: params.message ?? '' });
      if (this.hasDefaultAlerts && params.handler === 'dismiss') warnOnce(ALERT_DISMISSED);
    } else if (method.endsWith('Destroyed')) for (const known of [this.owners, this.windows]) known.delete(context);
    else if (parent) this.owners.set(context, this.owners.get(parent) ?? parent);
    else if (params.originalOpener) this.tell({ type: 'popup', url: 'about:blank' });
  }

  private noteRequest(method: string, params: Params): void {
    const { context, request, navigation, redirectCount, response, errorText } = params;
    const window = this.windowOf(context);
    const name = `${context} ${request.request} ${redirectCount}`;
    const isNavigation = Boolean(navigation) && !this.owners.has(context);
    const earlierStatus = this.statuses.get(name);
    const status = response?.status ?? earlierStatus;
    // A new document clears the failures of the one before, so it must count only once.
    const isKnownDocument = isNavigation && earlierStatus !== undefined;
    // On a busy machine Chromium may tell of a request's start after its answer, and only the start says what it is for.
    // While the test intercepts requests, we may hear only of the end.
    if (!this.statuses.has(name) || (method === 'network.beforeRequestSent' && !isKnownDocument)) {
      const sent = { method: request.method, url: request.url, type: requestType(params) };
      const note = noteOf(sent, isNavigation, window.url);
      window.requests.started(name, note);
      if (note?.essential) this.tell({ type: 'request', id: name, request: sent });
    }
    if (status !== undefined) this.tell({ type: 'answer', id: name, status });
    else if (errorText) this.tell({ type: 'answer', id: name, status: isFault(errorText) ? 0 : undefined });
    if (status !== undefined && !isKnownDocument && window.requests.answered(name, status, isNavigation)) {
      window.url = request.url;
      window.errors = { uncaught: [], console: [] };
    }
    if (BLOCKING.includes(method)) this.statuses.set(name, status);
    else {
      this.statuses.delete(name);
      window.requests.ended(name, errorText);
    }
  }

  private noteError({ source, type, level, text }: Params): void {
    const { errors } = this.windowOf(source.context ?? '');
    const list = type === 'javascript' ? errors.uncaught : errors.console;
    if (level !== 'error' || !text || list.length >= MOST_ERRORS) return;
    const message = text.replace(/^\w*Error: /, '');
    list.push(message);
    if (type === 'javascript') this.tell({ type: 'error', message: firstLineOf(message) });
  }

  private windowOf(context: string): Window {
    const handle = this.owners.get(context) ?? context;
    const window = this.windows.get(handle) ?? {
      url: '',
      requests: new RequestLog(),
      errors: { uncaught: [], console: [] },
    };
    this.windows.set(handle, window);
    return window;
  }
}
