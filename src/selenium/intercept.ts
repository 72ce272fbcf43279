import { WebDriver, WebElement } from 'selenium-webdriver';
import type { Command } from 'selenium-webdriver/lib/command.js';
import type { Settings } from '../config/schema.js';
import type { Handling } from '../engine/handlings.js';
import { BY, fromWire } from '../selector/selenium/by.js';
import { CallStack } from '../webdriver/call-site.js';
import { RunningTest } from '../webdriver/running-test.js';
import { Polling } from '../webdriver/steps/polling.js';
import { Typing } from '../webdriver/steps/typing.js';
import { Usage } from '../webdriver/steps/usage.js';
import { markStack, STEP_DEPTH } from '../worker/stack.js';
import { isOptedOut } from '../worker/without-healing.js';
import { Intercepts } from './driver/intercepts.js';
import { type Execute, SeleniumSession } from './driver/selenium-session.js';
import { act, navigate } from './steps/act.js';
import { callContextOf, contextOf, type SeleniumCallContext } from './steps/call-context.js';
import { find } from './steps/find.js';
import { foundAs, noteFound, promised } from './steps/found.js';
import { copiedBy, pointedAt, typedBy } from './steps/read-input.js';
import { type WaitCall, wait } from './steps/wait.js';

const IS_SEARCH = /^find(Child)?Elements?(FromShadowRoot)?$/;
const IS_ACTION = /^(click|sendKeysTo|clear)Element$/;
/** Selenium's own frames between a search of the test's and its command. */
const OF_A_SEARCH = /\.(findElements?|execute_)\b/;
const SHADOW_ROOT = 'shadow-6066-11e4-a52e-4f735466cecf';

/** What each command on an element shows that the element is for. */
const HANDLING_OF: Record<string, Handling> = {
  clickElement: 'click',
  sendKeysToElement: 'keys',
  clearElement: 'keys',
  switchToFrame: 'frame',
  getElementText: 'text',
  getShadowRoot: 'scope',
};

/** That of the search which has just been started, until its `findElement` has returned. */
let latestUsage: Usage | undefined;

/** Every command of a driver and of its elements goes through its `execute`. */
export function intercept(driver: WebDriver, settings: Settings, onNoTest: () => void): void {
  const noteValue = (text: string, how: 'typed' | 'entered'): void => {
    const running = RunningTest.current();
    if (running) contextOf(running, settings).typed.add(text, how);
  };
  const notePasted = (text: string): void => noteValue(text, 'entered');
  const session = new SeleniumSession(driver, driver.execute.bind(driver) as Execute, notePasted);
  const typing = new Typing();
  const callContextNow = (): SeleniumCallContext | undefined => {
    const running = RunningTest.current();
    if (!running) onNoTest();
    if (!running || running.isOptedOut || isOptedOut()) return undefined;
    return callContextOf(running, settings, session, new CallStack(markStack(STEP_DEPTH)));
  };
  const execute: Execute = (command) => {
    // What is typed without healing may still be echoed to the steps after it.
    for (const text of typedBy(command, typing)) noteValue(text, 'typed');
    for (const text of copiedBy(command)) notePasted(text);
    const name = command.getName();
    const callContext = IS_SEARCH.test(name) || IS_ACTION.test(name) || name === 'get' ? callContextNow() : undefined;
    const sent = route(command, session, callContext);
    return callContext ? callContext.stack.restoredIn(sent) : sent;
  };
  const original = driver.wait as (...args: unknown[]) => Promise<unknown>;
  const ownWait = (condition: unknown, timeout: unknown = 0, ...rest: unknown[]): Promise<unknown> => {
    const run: WaitCall['original'] = (other, ms) => original.call(driver, other, ms, ...rest);
    const isPolled = typeof condition === 'function' || typeof Object(condition).fn === 'function';
    const callContext = isPolled && typeof timeout === 'number' && callContextNow();
    const call = { condition, timeout, original: run } as WaitCall;
    return callContext ? wait(callContext, call) : run(call.condition, call.timeout);
  };
  for (const [name, value] of Object.entries({ execute, wait: ownWait }))
    Object.defineProperty(driver, name, { value, writable: true, configurable: true });
  followPromises();
  Intercepts.follow();
}

async function route(
  command: Command,
  session: SeleniumSession,
  callContext: SeleniumCallContext | undefined,
): Promise<unknown> {
  const name = command.getName();
  const subject: unknown = command.getParameter('id');
  const element = subject instanceof WebElement ? subject : undefined;
  const announced = element && promised.get(element);
  if (announced) announced.announced ??= name === 'isElementDisplayed' ? 'absence' : HANDLING_OF[name];

  const locator = { using: command.getParameter('using'), value: command.getParameter('value') };
  const part = callContext && IS_SEARCH.test(name) && fromWire(locator);
  if (callContext && part && callContext.stack.isUsersCall(OF_A_SEARCH)) {
    latestUsage = new Usage();
    return find(callContext, command, part, latestUsage);
  }
  for (const target of pointedAt(command)) (promised.get(target) ?? foundAs(target).usage).note('click');
  if (callContext && name === 'get') return navigate(callContext, command);
  const found = element && foundAs(await element);
  found?.usage.note(HANDLING_OF[name] ?? 'presence');
  if (callContext && found && IS_ACTION.test(name)) return act(callContext, command, found);

  if (name !== 'quit') await session.steps.idle;
  const result = await session.send(command).catch((error: unknown) => {
    if (found && !found.isItem && Object(error).name === 'StaleElementReferenceError')
      found.usage.noteLook(false, Polling.current());
    throw error;
  });
  if (found && !found.isItem && name === 'isElementDisplayed')
    found.usage.noteLook(result !== false, Polling.current());
  if (found && name === 'getShadowRoot') {
    const selector = BY.marked(found.selector, 'shadow');
    const path = BY.marked(found.path, 'shadow');
    const handle = { [SHADOW_ROOT]: await (result as { getId(): string }).getId() };
    noteFound(result as object, { selector, path, handle, usage: found.usage });
  }
  return result;
}

let isFollowing = false;

/** Joins the promise that `findElement` returns to its search, so that a call on it says what the search is for. */
function followPromises(): void {
  if (isFollowing) return;
  isFollowing = true;
  for (const prototype of [WebDriver.prototype, WebElement.prototype]) {
    const original = prototype.findElement;
    prototype.findElement = function findElement(this: WebDriver & WebElement, locator) {
      latestUsage = undefined;
      const promise = original.call(this, locator);
      if (latestUsage) promised.set(promise, latestUsage);
      return promise;
    };
  }
}
