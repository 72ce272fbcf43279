import { type WebDriver, WebElement } from 'selenium-webdriver';
import type { ChromiumWebDriver } from 'selenium-webdriver/chromium.js';
import type { Command } from 'selenium-webdriver/lib/command.js';
import type { Commands } from '../../webdriver/driver/commands.js';
import { Session } from '../../webdriver/driver/session.js';
import { openTraffic } from './open-traffic.js';

export type Execute = (command: Command) => Promise<unknown>;

/** Commands after which the page, and its address, may be others by the test's own doing. */
const MOVES_ON = /^(get|goBack|goForward|refresh|clickElement|sendKeysToElement|actions|execute\w*Script|switchTo\w+)$/;

/** The session of a Selenium driver, through which the test's commands go too. */
export class SeleniumSession extends Session {
  constructor(
    driver: WebDriver,
    private readonly execute: Execute,
    onPasted: (text: string) => void,
  ) {
    super(commandsOf(Object.create(driver, { execute: { value: execute } })), onPasted);
  }

  /** Sends a command of the test's. */
  async send(command: Command): Promise<unknown> {
    const name = command.getName();
    if (name === 'quit') this.end();
    else await this.ready();
    if (MOVES_ON.test(name))
      this.moveOn({ url: name === 'get' && command.getParameter('url'), loads: name === 'get' || name === 'refresh' });
    const result = await this.execute(command);
    if (name === 'switchToWindow') await this.switchWindow();
    return result;
  }
}

/** `plain` is the driver past our interception. */
function commandsOf(plain: WebDriver): Commands {
  const own = (element: object): WebElement => new WebElement(plain, (element as WebElement).getId());
  const { sendDevToolsCommand } = plain as Partial<ChromiumWebDriver>;
  return {
    dismissesAlerts: true,
    execute: (script, args) => plain.executeScript(script, ...args),
    click: (element) => own(element).click(),
    clear: (element) => own(element).clear(),
    sendKeys: (element, text) => own(element).sendKeys(text),
    movePointer: (element) =>
      plain
        .actions()
        .move(element ? { origin: own(element) } : { x: 0, y: 0 })
        .perform(),
    pressKey: (key) => plain.actions().sendKeys(key).perform(),
    findAlert: () => plain.switchTo().alert(),
    cookies: () => plain.manage().getCookies(),
    screenshot: () => plain.takeScreenshot(),
    enterFrame: (element) => plain.switchTo().frame(element as WebElement),
    leaveFrame: () => plain.switchTo().parentFrame(),
    windowHandle: () => plain.getWindowHandle(),
    runInNewDocuments:
      sendDevToolsCommand &&
      ((source) => sendDevToolsCommand.call(plain, 'Page.addScriptToEvaluateOnNewDocument', { source })),
    openTraffic: (tell) => openTraffic(plain, tell),
  };
}
