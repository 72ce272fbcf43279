import type { Settings } from '../config/schema.js';
import type { TestContext } from '../engine/step.js';
import { WDIO } from '../selector/wdio/dialect.js';
import type { CallStack } from '../webdriver/call-site.js';
import { Session } from '../webdriver/driver/session.js';
import { RunningTest } from '../webdriver/running-test.js';
import type { CallContext } from '../webdriver/steps/call-context.js';
import { keysOf, Typing } from '../webdriver/steps/typing.js';
import { isOptedOut } from '../worker/without-healing.js';
import type { Browser, Scope } from './api.js';
import { commandsOf } from './driver/commands-of.js';
import { NativeDriver } from './driver/native-driver.js';
import type { WdioDriver } from './driver/wdio-driver.js';
import { WebDriver } from './driver/web-driver.js';
import { currentOwnCall } from './own-calls.js';

export interface WdioCallContext extends CallContext {
  session: WdioSession;
  driver: WdioDriver;
}

type Within = Pick<Scope, 'contextId' | 'parent'>;

/** What WebdriverIO tells of a protocol command. */
interface Sent {
  command?: string;
  body?: { text?: unknown; actions?: unknown };
}

/** Commands after which the page, and its address, may be others by the test's own doing. */
const MOVES_ON = /^(navigateTo|back|forward|refresh|performActions|execute\w*Script|switchTo\w+)$/;

/** The session of a worker's browser or device. */
export class WdioSession {
  web: Session;
  readonly typing: Typing = new Typing();

  constructor(
    readonly browser: Browser,
    private readonly settings: Settings,
  ) {
    this.web = this.open();
    browser.on('command', (sent: Sent) => currentOwnCall() ?? this.noteSent(sent));
    browser.on('bidiCommand', ({ method, params }: { method: string; params: Sent['body'] }) => {
      if (method === 'input.performActions' && !currentOwnCall())
        this.noteSent({ command: 'performActions', body: params });
    });
    browser.on('result', ({ command }: Sent) => {
      if (command === 'switchToWindow') void this.web.scripts.add(() => this.web.switchWindow());
    });
  }

  get isNative(): boolean {
    return this.browser.isNativeContext === true;
  }

  /** The test has started another session in this one's place. */
  renew(): void {
    this.web.end();
    this.web = this.open();
  }

  /** Our scripts run in the session's own window, and version 10 can work in another one or in a frame meanwhile. */
  reaches({ contextId, parent }: Within): boolean {
    return contextId ? contextId === this.web.traffic?.current : !parent || this.reaches(parent);
  }

  /** Gives `undefined` where nothing is healed. */
  callContextAt(stack: CallStack, within: Within = this.browser): WdioCallContext | undefined {
    const running = RunningTest.current();
    if (!running || running.isOptedOut || isOptedOut() || !this.reaches(within)) return undefined;
    const { browser, web } = this;
    const test = this.contextOf(running);
    const driver: WdioDriver = this.isNative
      ? running.driverFor(browser, (host) => new NativeDriver(browser, test, host))
      : running.driverFor(web, (host) => new WebDriver(browser, web, host));
    web.tell = (event) => test.timeline.note(event);
    return { running, test, session: this, driver, steps: web.steps, stack };
  }

  /** Also for what is typed without healing, since that may still be echoed to the steps after it. */
  noteKeys(keys: string[]): void {
    for (const text of this.typing.textsOf(keys)) this.noteValue(text, 'typed');
  }

  private open(): Session {
    return new Session(commandsOf(this.browser), (text) => this.noteValue(text, 'entered'));
  }

  private noteSent({ command = '', body }: Sent): void {
    if (command === 'deleteSession') this.web.end();
    if (MOVES_ON.test(command)) this.web.moveOn({ loads: command === 'navigateTo' || command === 'refresh' });
    if (command === 'performActions') this.noteKeys(keysOf(body?.actions));
    if (/^(elementSendKeys|sendAlertText)$/.test(command)) this.noteKeys([String(body?.text)]);
  }

  private noteValue(text: string, how: 'typed' | 'entered'): void {
    const running = RunningTest.current();
    if (running) this.contextOf(running).typed.add(text, how);
  }

  /** To watch a step while it waits would take a page source for each look. */
  private contextOf(running: RunningTest): TestContext {
    return running.contextWith(this.isNative ? { ...this.settings, early: false } : this.settings, WDIO);
  }
}
