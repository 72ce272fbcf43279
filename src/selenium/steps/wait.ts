import { By, type WebDriver, type WebElement } from 'selenium-webdriver';
import { Command } from 'selenium-webdriver/lib/command.js';
import { wallTime } from '../../engine/pause.js';
import type { Outcome } from '../../engine/step.js';
import { type ByPart, fromWire, toWire, type WireLocator } from '../../selector/selenium/by.js';
import { failed, passed } from '../../webdriver/steps/outcome.js';
import { Polling } from '../../webdriver/steps/polling.js';
import { Usage } from '../../webdriver/steps/usage.js';
import type { SeleniumCallContext } from './call-context.js';
import { promised } from './found.js';
import { searchBy } from './search-by.js';

type Check = (driver: WebDriver) => unknown;

interface Condition {
  fn: Check;
  description(): string;
}

/** A call of `driver.wait`. */
export interface WaitCall {
  condition: Condition | Check;
  timeout: number;
  /** Selenium's own wait, with the test's message and pause. */
  original(condition: WaitCall['condition'], timeout: number): Promise<unknown>;
}

/** The conditions of `until` that search, by how they describe themselves. */
const SEARCHES: [RegExp, string][] = [
  [/^Waiting for element to be located By\(/, 'until.elementLocated'],
  [/^Waiting for at least one element to be located By\(/, 'until.elementsLocated'],
  [/^Waiting to be able to switch to frame$/, 'until.ableToSwitchToFrame'],
];

export function wait(callContext: SeleniumCallContext, call: WaitCall): Promise<unknown> {
  const { condition } = call;
  const [, action] = SEARCHES.find(([words]) => 'fn' in condition && words.test(condition.description())) ?? [];
  const locator = action && 'fn' in condition ? locatorOf(condition) : undefined;
  const part = locator && fromWire(locator);
  return action && locator && part
    ? waitForSearch(callContext, call, action, locator, part)
    : waitForOther(callContext, call);
}

/** Selenium's conditions keep their locators to themselves, but give them to any driver's `findElements`. */
function locatorOf(condition: Condition): WireLocator | undefined {
  let given: Record<string, string> | undefined;
  const never = new Promise(() => {});
  const findElements = (locator: Record<string, string>): Promise<unknown> => {
    given = locator;
    return never;
  };
  condition.fn({ findElements, switchTo: () => ({ frame: () => never }) } as unknown as WebDriver);
  if (typeof given?.using === 'string') return given as unknown as WireLocator;
  const [name, value] = Object.entries(given ?? {})[0] ?? [];
  return typeof value === 'string' && name && Object.hasOwn(By, name) ? Reflect.get(By, name)(value) : undefined;
}

/** The same condition, of the same class and with the same words, with another check. */
function withCheck(condition: WaitCall['condition'], fn: Check): WaitCall['condition'] {
  return 'fn' in condition ? Object.create(condition, { fn: { value: fn } }) : fn;
}

/** The whole wait is one step, which may be healed before its time is up. */
function waitForSearch(
  callContext: SeleniumCallContext,
  call: WaitCall,
  action: string,
  locator: WireLocator,
  part: ByPart,
): Promise<unknown> {
  const { session, stack } = callContext;
  const { original, timeout } = call;
  const condition = call.condition as Condition;
  const usage = new Usage();
  if (action.endsWith('Frame')) usage.announced = 'frame';

  const send = (healed: ByPart | undefined, shorter: number | undefined, isWanted: () => boolean): Promise<Outcome> => {
    let elements: WebElement[] = [];
    const poll = async (): Promise<unknown> => {
      await session.steps.idle;
      if (!isWanted()) throw new Error('This wait is no longer wanted.');
      const { using, value } = healed ? toWire(healed) : locator;
      elements = (await session.send(new Command('findElements').setParameters({ using, value }))) as WebElement[];
      return elements[0];
    };
    return original(withCheck(condition, poll), shorter ?? timeout).then(
      () => passed(elements),
      (error: unknown) => failed(error, error instanceof Error && error.name === 'TimeoutError'),
    );
  };
  const check: Check = async (driver) => {
    await session.steps.idle;
    const isList = action === 'until.elementsLocated';
    const search = { action, part, written: locator, root: undefined, isList, usage, timeout, send };
    const elements = await stack.restoredIn(searchBy(callContext, search));
    return condition.fn(Object.create(driver, { findElements: { value: async () => elements } }));
  };
  const result = original(withCheck(condition, check), timeout);
  promised.set(result, usage);
  return result;
}

/** A condition of the test's own. */
function waitForOther(
  { stack, test }: SeleniumCallContext,
  { condition, timeout, original }: WaitCall,
): Promise<unknown> {
  const own: Check = 'fn' in condition ? (driver) => condition.fn(driver) : condition;
  const polling = new Polling(stack, false);
  const began = wallTime();
  const check: Check = async (driver) => {
    const ask = (): unknown => own(driver);
    const value = await polling.poll(ask);
    if (value || timeout === 0 || wallTime() - began < timeout) return value;
    return (await polling.lastTry(test, ask, timeout)) ?? value;
  };
  return original(withCheck(condition, check), timeout);
}
