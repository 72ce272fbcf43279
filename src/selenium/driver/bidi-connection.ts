import type { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import Bidi from 'selenium-webdriver/bidi/index.js';
import { within } from '../../engine/pause.js';
import { unlessThrown } from '../../portable/errors.js';

const BIDI_MS = 5000; // To connect and subscribe. A Grid may name a socket that cannot be reached from here.

interface Socket extends EventEmitter {
  send(text: string): void;
  terminate(): void;
}

interface Message<Params> {
  id?: number;
  error?: string;
  method?: string;
  params: Params;
  result?: Result;
}

interface Result {
  /** Older browsers give a subscription no id. */
  subscription?: string;
}

/**
 * A WebDriver BiDi connection whose faults never reach the test. Only the socket is Selenium's: its older versions leave
 * a socket's errors uncaught, and wait for ever on one that does not open.
 */
export class BidiConnection<Params> {
  isClosed = false;
  private readonly socket: Socket;
  private readonly opened: Promise<unknown>;
  private readonly closed: Promise<undefined>;
  private readonly replies = new Map<number, (result: Result | undefined) => void>();
  private lastId = 0;

  constructor(address: string, onEvent: (method: string, params: Params) => void) {
    const Connect = Bidi as unknown as new (address: string) => { socket: Socket };
    const { socket } = new Connect(address.replace('localhost', '127.0.0.1'));
    this.socket = socket;
    // An error is always followed by `close`.
    socket.on('error', () => {});
    // A test that never quits its driver must still be able to end.
    socket.once('upgrade', (response: IncomingMessage) => response.socket.unref());
    this.opened = new Promise((resolve) => socket.once('open', resolve));
    this.closed = new Promise((resolve) =>
      socket.once('close', () => {
        this.isClosed = true;
        resolve(undefined);
      }),
    );
    socket.on('message', (data: Buffer) =>
      unlessThrown(() => {
        const { id = 0, error, method, params, result = {} } = JSON.parse(data.toString()) as Message<Params>;
        if (method) onEvent(method, params);
        else this.replies.get(id)?.(error ? undefined : result);
      }),
    );
  }

  /** A command that fails, or gets no answer in time, closes the connection. */
  async send(method: string, params: object): Promise<Result | undefined> {
    const id = ++this.lastId;
    const answered = this.opened.then(
      () =>
        new Promise<Result | undefined>((resolve) => {
          this.replies.set(id, resolve);
          this.socket.send(JSON.stringify({ id, method, params }));
        }),
    );
    const result = await within(BIDI_MS, Promise.race([answered, this.closed])).catch(() => undefined);
    this.replies.delete(id);
    if (!result) this.close();
    return result;
  }

  close(): void {
    this.isClosed = true;
    this.socket.terminate();
  }
}
