import type { PageEvent } from '../../driver/outline.js';
import type { Traffic } from './traffic.js';

/**
 * The WebDriver commands that we send ourselves, past the interception of the test's. An element is what `execute` has
 * given. A failure is named after its error code, such as `StaleElementReferenceError`.
 */
export interface Commands {
  /** Whether a command that meets an alert dismisses it, so that the test's own would no longer meet it. */
  readonly dismissesAlerts: boolean;
  execute(script: string, args: unknown[]): Promise<unknown>;
  click(element: object): Promise<unknown>;
  clear(element: object): Promise<unknown>;
  sendKeys(element: object, text: string): Promise<unknown>;
  /** To the middle of an element, or to the corner of the viewport. */
  movePointer(element: object | undefined): Promise<unknown>;
  pressKey(key: string): Promise<unknown>;
  /** Throws if no alert is open. */
  findAlert(): Promise<unknown>;
  cookies(): Promise<{ value: string }[]>;
  screenshot(): Promise<string>;
  enterFrame(element: object): Promise<unknown>;
  leaveFrame(): Promise<unknown>;
  windowHandle(): Promise<string>;
  /** Only where the browser can run a script at the start of each document of the current window. */
  readonly runInNewDocuments: ((source: string) => Promise<unknown>) | undefined;
  /** Gives `undefined` for a session with no WebDriver BiDi. */
  openTraffic(tell: (event: PageEvent) => void): Promise<Traffic | undefined>;
}

/** WebDriver's characters for keys. */
export const KEY = { enter: '\ue007', escape: '\ue00c' } as const;
