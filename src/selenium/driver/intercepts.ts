import Bidi from 'selenium-webdriver/bidi/index.js';
import { BLOCKING_EVENTS } from '../../webdriver/driver/traffic.js';
import { Queue } from '../../webdriver/queue.js';

interface BidiCommand {
  method?: string;
  params?: { phases?: string[]; intercept?: string; events?: string[]; contexts?: unknown; userContexts?: unknown };
}

type Reply = { error?: string; result?: { intercept?: string } } | undefined;

/**
 * The network intercepts of one session. The browser holds a request only while someone is subscribed to its event, so
 * a subscription of ours could keep it waiting for a handler that the test has taken away.
 */
export class Intercepts {
  private static readonly bySession = new Map<string, Intercepts>();
  private static isFollowing = false;

  /** Each brings its subscriptions in line with `allows`. */
  readonly listeners: Set<() => Promise<void>> = new Set();
  /** The events of each intercept, by its id or, until it has one, by its command. */
  private readonly events = new Map<unknown, string[]>();
  /** What the test itself is subscribed to in all windows. */
  private readonly subscribed = new Set<string>();
  private readonly commands = new Queue();

  static of(address: string): Intercepts {
    // The path names the session. Its host may be spelt in several ways.
    const { pathname } = new URL(address);
    const intercepts = Intercepts.bySession.get(pathname) ?? new Intercepts();
    Intercepts.bySession.set(pathname, intercepts);
    return intercepts;
  }

  /** Reads the commands that tests send through Selenium's own connections. */
  static follow(): void {
    if (Intercepts.isFollowing) return;
    Intercepts.isFollowing = true;
    const { prototype } = Bidi as unknown as { prototype: { send(command: BidiCommand): Promise<Reply> } };
    const original = prototype.send;
    prototype.send = function send(this: { socket: { url: string } }, command) {
      return Intercepts.of(this.socket.url).pass(command, () => original.call(this, command));
    };
  }

  /** Whether we may be subscribed to an event, without holding a request that would otherwise go through. */
  allows(event: string): boolean {
    const isIntercepted = [...this.events.values()].some((events) => events.includes(event));
    return !isIntercepted || this.subscribed.has(event);
  }

  /** We unsubscribe before a command of the test's makes that necessary, and subscribe only after one allows it. */
  private async pass(command: BidiCommand, send: () => Promise<Reply>): Promise<Reply> {
    const { method, params = {} } = command ?? {};
    // The queue keeps the test's commands in order, and does not wait for their replies.
    const { sent } = await this.commands.add(async () => {
      if (method === 'network.addIntercept') {
        this.events.set(command, eventsOf(params.phases));
        await this.tell();
      } else if (method === 'session.unsubscribe') {
        // One that goes by ids may end any subscription.
        for (const event of blockingIn(params.events ?? BLOCKING_EVENTS)) this.subscribed.delete(event);
        await this.tell();
      }
      return { sent: send() };
    });
    const reply = await sent;
    const hasWorked = !reply?.error;
    if (method === 'network.addIntercept') {
      this.events.delete(command);
      if (hasWorked) this.events.set(reply?.result?.intercept, eventsOf(params.phases));
    } else if (method === 'network.removeIntercept' && hasWorked) this.events.delete(params.intercept);
    else if (method === 'session.subscribe' && hasWorked && !params.contexts && !params.userContexts)
      for (const event of blockingIn(params.events ?? [])) this.subscribed.add(event);
    else return reply;
    await this.tell();
    return reply;
  }

  private tell(): Promise<unknown> {
    return Promise.all([...this.listeners].map((listener) => listener()));
  }
}

const eventsOf = (phases: unknown): string[] => [phases].flat().map((phase) => `network.${phase}`);

/** `network` stands for all the events of that module. */
const blockingIn = (names: readonly string[]): string[] =>
  BLOCKING_EVENTS.filter((event) => [names].flat().some((name) => name === event || name === 'network'));
