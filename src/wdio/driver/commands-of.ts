import type { PageEvent } from '../../driver/outline.js';
import { within } from '../../engine/pause.js';
import type { Commands } from '../../webdriver/driver/commands.js';
import { type BidiParams, BLOCKING_EVENTS, OTHER_EVENTS, Traffic } from '../../webdriver/driver/traffic.js';
import { type Browser, ELEMENT_KEY } from '../api.js';
import { sendQuietly } from './send-quietly.js';

const BIDI_MS = 5000; // For an answer on a socket that may have broken.

export function commandsOf(browser: Browser): Commands {
  const send = <Result>(name: string, ...args: unknown[]): Promise<Result> =>
    sendQuietly(browser, name, ...args) as Promise<Result>;
  const idOf = (element: object): unknown => Reflect.get(element, ELEMENT_KEY);
  const perform = (type: string, actions: object[]): Promise<unknown> =>
    send('performActions', [{ type, id: `playwright-heal-${type}`, actions }]);
  const isChrome = /^chrom(e|ium)/i.test(browser.capabilities.browserName ?? '');
  return {
    dismissesAlerts: browser.capabilities.unhandledPromptBehavior !== 'ignore',
    // WebdriverIO logs a command's arguments down to a depth, and a screenshot that is yet to be masked may be among them.
    execute: (script, args) =>
      send('executeScript', `return (function () { ${script} }).apply(null, arguments[0].args);`, [{ args }]),
    click: (element) => send('elementClick', idOf(element)),
    clear: (element) => send('elementClear', idOf(element)),
    sendKeys: (element, text) => send('elementSendKeys', idOf(element), text),
    movePointer: (origin) => perform('pointer', [{ type: 'pointerMove', origin: origin ?? 'viewport', x: 0, y: 0 }]),
    pressKey: (value) =>
      perform('key', [
        { type: 'keyDown', value },
        { type: 'keyUp', value },
      ]),
    findAlert: () => send('getAlertText'),
    cookies: () => send('getAllCookies'),
    screenshot: () => send('takeScreenshot'),
    enterFrame: (element) => send('switchToFrame', element),
    leaveFrame: () => send('switchToParentFrame'),
    windowHandle: () => send('getWindowHandle'),
    runInNewDocuments: isChrome
      ? (source) => send('sendCommand', 'Page.addScriptToEvaluateOnNewDocument', { source })
      : undefined,
    openTraffic: async (tell) => (browser.isBidi ? listen(browser, await send('getWindowHandle'), tell) : undefined),
  };
}

/** WebdriverIO is subscribed to the events that can hold a request anyway, so we listen on its own connection. */
async function listen(browser: Browser, window: string, tell: (event: PageEvent) => void): Promise<Traffic> {
  const events = [...BLOCKING_EVENTS, ...OTHER_EVENTS];
  const listeners = events.map((event) => [event, (params: BidiParams) => traffic.note(event, params)] as const);
  let isClosed = false;
  const ask = async (command: Promise<unknown>): Promise<void> => {
    if (!(await within(BIDI_MS, command).catch(() => undefined))) isClosed = true;
  };
  const traffic = new Traffic(window, tell, {
    isClosed: () => isClosed,
    roundTrip: () => ask(browser.browsingContextGetTree({ maxDepth: 0 })),
    close() {
      isClosed = true;
      for (const [event, listener] of listeners) browser.off(event, listener);
    },
  });
  for (const [event, listener] of listeners) browser.on(event, listener);
  await ask(browser.sessionSubscribe({ events }));
  return traffic;
}
