import type { Activity } from '../../driver/activity.js';
import type { PageErrors } from '../../driver/capabilities.js';
import type { PageEvent } from '../../driver/outline.js';
import { firstLineOf } from '../../portable/errors.js';
import { RequestLog } from '../../worker/request-log.js';
import { isFault, noteOf } from '../../worker/request-note.js';
import { type RequestEvent, requestType } from './request-type.js';

const MOST_ERRORS = 50; // Of one document. A page that throws in a loop must not fill the memory.

/** The parts of the events of WebDriver BiDi that are used here. */
export interface BidiParams extends RequestEvent {
  context: string;
  parent?: string | null;
  redirectCount: number;
  request: RequestEvent['request'] & { request: string; method: string; url: string };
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

/** The events at which an intercept can hold a request. */
export const BLOCKING_EVENTS: readonly string[] = ['network.beforeRequestSent', 'network.responseStarted'];
export const OTHER_EVENTS: readonly string[] = [
  ...['network.responseCompleted', 'network.fetchError', 'log.entryAdded'],
  ...['contextCreated', 'contextDestroyed', 'userPromptOpened'].map((name) => `browsingContext.${name}`),
];

/** The connection by which those events come. */
interface Connection {
  isClosed(): boolean;
  /** Sends any command, and waits for its answer. */
  roundTrip(): Promise<unknown>;
  close(): void;
}

/** The requests and errors of each window of a session, as WebDriver BiDi tells them. */
export class Traffic {
  private readonly windows = new Map<string, Window>();
  /** The window that each living frame is in. */
  private readonly owners = new Map<string, string>();
  /** The requests under way, each with the status of its answer once that has come. */
  private readonly statuses = new Map<string, number | undefined>();

  constructor(
    /** The handle of the window that the test is in. */
    public current: string,
    private readonly tell: (event: PageEvent) => void,
    private readonly connection: Connection,
  ) {}

  /** Its socket could not be opened, or has broken. */
  get isClosed(): boolean {
    return this.connection.isClosed();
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
    if (!this.isClosed) await this.connection.roundTrip();
  }

  stepBegins(): void {
    this.windowOf(this.current).requests.stepBegins();
  }

  close(): void {
    this.connection.close();
  }

  note(method: string, params: BidiParams): void {
    const { context, parent } = params;
    if (method === 'log.entryAdded') this.noteError(params);
    else if (method.startsWith('network.')) this.noteRequest(method, params);
    else if (method.endsWith('PromptOpened')) this.tell({ type: 'prompt', message: params.message ?? '' });
    else if (method.endsWith('Destroyed')) for (const known of [this.owners, this.windows]) known.delete(context);
    else if (parent) this.owners.set(context, this.owners.get(parent) ?? parent);
    else if (params.originalOpener) this.tell({ type: 'popup', url: 'about:blank' });
  }

  private noteRequest(method: string, params: BidiParams): void {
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
    if (BLOCKING_EVENTS.includes(method)) this.statuses.set(name, status);
    else {
      this.statuses.delete(name);
      window.requests.ended(name, errorText);
    }
  }

  private noteError({ source, type, level, text }: BidiParams): void {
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
