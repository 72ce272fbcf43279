import type { WebDriver } from 'selenium-webdriver';
import type { Activity, PageErrors } from '../../engine/driver.js';
import { within } from '../../engine/pause.js';
import { unlessThrown } from '../../portable/errors.js';
import { RequestLog } from '../../worker/request-log.js';
import { noteOf } from '../../worker/request-note.js';
import { BIDI_MS, MOST_ERRORS } from '../thresholds.js';

/** The parts of Selenium's connection, and of the events of WebDriver BiDi, that are used here. */
interface Connection {
  socket: { on(name: 'message', listener: (data: Buffer) => void): void };
  send(command: { method: string; params: object }): Promise<{ error?: string }>;
  close(): Promise<void>;
}
interface Params {
  context: string;
  parent?: string | null;
  navigation?: string | null;
  redirectCount: number;
  request: { request: string; method: string; url: string; initiatorType?: string | null; destination?: string };
  response: { status: number };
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
  ...['beforeRequestSent', 'responseStarted', 'responseCompleted', 'fetchError'].map((name) => `network.${name}`),
  ...['browsingContext.contextCreated', 'browsingContext.contextDestroyed', 'log.entryAdded'],
];

/** The requests and errors of each window of a session, as WebDriver BiDi tells them. */
export class Traffic {
  private readonly windows = new Map<string, Window>();
  /** The window that each living frame is in. */
  private readonly owners = new Map<string, string>();

  private constructor(
    private readonly connection: Connection,
    /** The handle of the window that the test is in. */
    public current: string,
  ) {
    connection.socket.on('message', (data) =>
      unlessThrown(() => {
        const { method, params } = JSON.parse(data.toString()) as { method?: string; params: Params };
        if (method) this.note(method, params);
      }),
    );
  }

  /** Gives `undefined` for a session with no BiDi. The connection is our own, so the test's listeners get no more events. */
  static async open(driver: WebDriver): Promise<Traffic | undefined> {
    const address: unknown = (await driver.getCapabilities()).get('webSocketUrl');
    if (typeof address !== 'string') return undefined;
    const { default: Bidi } = await import('selenium-webdriver/bidi/index.js');
    const Connect = Bidi as unknown as new (address: string) => Connection;
    const connection = new Connect(address.replace('localhost', '127.0.0.1'));
    const traffic = new Traffic(connection, await driver.getWindowHandle());
    const subscribed = connection.send({ method: 'session.subscribe', params: { events: EVENTS } });
    const reply = await within(BIDI_MS, subscribed).catch(() => undefined);
    if (reply && !reply.error) return traffic;
    traffic.close();
    return undefined;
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

  stepBegins(): void {
    this.windowOf(this.current).requests.stepBegins();
  }

  close(): void {
    this.connection.close().catch(() => {});
  }

  private note(method: string, params: Params): void {
    const { context, parent } = params;
    if (method === 'log.entryAdded') this.noteError(params);
    else if (method.startsWith('network.')) this.noteRequest(method, params);
    else if (method.endsWith('Destroyed')) for (const known of [this.owners, this.windows]) known.delete(context);
    else if (parent) this.owners.set(context, this.owners.get(parent) ?? parent);
  }

  private noteRequest(method: string, params: Params): void {
    const { context, request, navigation, redirectCount, response, errorText } = params;
    const window = this.windowOf(context);
    const name = `${context} ${request.request} ${redirectCount}`;
    const isNavigation = Boolean(navigation) && !this.owners.has(context);
    if (method.endsWith('Sent')) {
      const type = navigation ? 'document' : request.destination || (request.initiatorType ?? '');
      window.requests.started(name, noteOf({ ...request, type }, isNavigation, window.url));
    } else if (!method.endsWith('Started')) window.requests.ended(name, errorText);
    else if (window.requests.answered(name, response.status, isNavigation)) {
      window.url = request.url;
      window.errors = { uncaught: [], console: [] };
    }
  }

  private noteError({ source, type, level, text }: Params): void {
    const { errors } = this.windowOf(source.context ?? '');
    const list = type === 'javascript' ? errors.uncaught : errors.console;
    if (level === 'error' && text && list.length < MOST_ERRORS) list.push(text.replace(/^\w*Error: /, ''));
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
