import type { Act } from '../../driver/look.js';
import type { Handling } from '../../engine/handlings.js';
import type { Outcome } from '../../engine/step.js';
import type { Need } from '../../match/question.js';
import { dispatch } from '../../webdriver/steps/dispatch.js';
import { failed, foundNothing, passed } from '../../webdriver/steps/outcome.js';
import { Polling } from '../../webdriver/steps/polling.js';
import { actOf, entryOf } from '../../webdriver/steps/typing.js';
import type { Element } from '../api.js';
import { foundAs, founds, heldOf } from '../found.js';
import { passOn } from '../own-calls.js';
import type { WdioCallContext } from '../session.js';
import { searchFor } from './search-for.js';
import { waitForElement, withTimeout } from './wait-for-element.js';

type Step = (callContext: WdioCallContext, element: Element, name: string, args: unknown[]) => Promise<unknown>;

const click = action('click', 'click', 'click');
const point = action('click', 'point', 'other');
const keys = action('keys', 'keys');
const select = action('keys', 'select', 'other');
const read = reading('presence');

/** How each command of an element is run. */
export const ELEMENT_COMMANDS: Record<string, Step> = {
  ...{ click, doubleClick: click, tap: click, longPress: click, moveTo: action('click', 'point', 'hover') },
  ...{ dragAndDrop, pinch: point, zoom: point, setFiles: action('keys', 'upload', 'other') },
  ...{ setValue: keys, addValue: keys, clearValue: keys },
  ...{ selectByAttribute: select, selectByIndex: select, selectByVisibleText: select },
  ...{ getText: reading('text'), getHTML: reading('text'), getValue: read, getAttribute: read, getProperty: read },
  ...{ getCSSProperty: read, getComputedLabel: read, getComputedRole: read, getTagName: read, getLocation: read },
  ...{ getSize: read, isEnabled: read, isSelected: read, isFocused: read, isStable: read, isEqual: read },
  ...{ saveScreenshot: read, execute: read, scrollIntoView: read },
  ...{ isExisting: ask, isDisplayed: ask, isClickable: ask },
  ...{ waitForExist: wait, waitForDisplayed: wait, waitForClickable: wait, waitForEnabled: wait, waitForStable: wait },
};

/** The keys that a command sends. */
export const keysSentBy = (name: string, [value]: unknown[]): string | undefined =>
  name === 'setValue' || name === 'addValue' ? String(value) : undefined;

function reading(handling: Handling): Step {
  return async (callContext, element, name, args) => {
    await prepare(callContext, element, { name, args, handling });
    await callContext.steps.idle;
    return passOn(element, name, args);
  };
}

function action(handling: Handling, need: Need, act?: Act): Step {
  return async (callContext, element, name, args) => {
    const { driver, session } = callContext;
    await prepare(callContext, element, { name, args, handling, need });
    const found = foundAs(element);
    const held = heldOf(element);
    const typed = keysSentBy(name, args);
    const key = found.usage.key ?? callContext.test.records.nextKey('', driver);
    const send = async (): Promise<Outcome> => {
      await session.web.scripts.idle;
      session.web.moveOn();
      return passOn(element, name, args, {})
        .then(passed, failed)
        .finally(() => driver.afterAction?.());
    };
    const entry = (): ReturnType<typeof entryOf> => {
      found.typed = (name === 'addValue' ? (found.typed ?? '') : '') + (typed ?? '');
      return entryOf(found.typed);
    };
    driver.hold(held);
    driver.beforeAction?.(name, key);
    const own = { action: name, selector: held.selector, need, key, send };
    return dispatch(callContext, act ? { ...own, act } : { ...own, act: actOf(typed ?? ''), entry });
  };
}

/** A command that the suite has overwritten may be content with a missing element, so none is found for it. */
async function prepare(...[callContext, element, use]: Parameters<typeof waitForElement>): Promise<void> {
  const overwritten = callContext.session.browser.__propertiesObject__?.__elementOverrides__?.value ?? {};
  if (element.elementId || !(use.name in overwritten)) await waitForElement(callContext, element, use);
}

async function dragAndDrop(...[callContext, element, name, args]: Parameters<Step>): Promise<unknown> {
  const target = (await args[0]) as Element;
  if (founds.has(Object(target)))
    await waitForElement(callContext, target, {
      name: 'getLocation',
      args: [],
      handling: 'click',
      need: 'point',
      action: name,
    });
  return point(callContext, element, name, args);
}

/** A question to which a missing element is an answer. */
async function ask(...[callContext, element, name, args]: Parameters<Step>): Promise<unknown> {
  const found = foundAs(element);
  const run = async (tried: Element): Promise<Outcome> => {
    const answer = await passOn(tried, name, args);
    return answer || tried.elementId ? passed(answer) : foundNothing(name, false);
  };
  const call = { action: name, kind: 'query', timeout: 0, timeoutIsRequired: false } as const;
  const answer = await (found.usage.key && element.elementId
    ? passOn(element, name, args)
    : searchFor(callContext, element, { ...call, run: (tried) => run(tried).catch(failed) }));
  if (!found.isItem) found.usage.noteLook(answer === true, Polling.current());
  return answer;
}

function wait(...[callContext, element, name, [given]]: Parameters<Step>): Promise<unknown> {
  const { timeout, reverse } = Object(given) as { timeout?: number; reverse?: boolean };
  const isAboutSight = name === 'waitForDisplayed' || name === 'waitForClickable';
  const isAbsence = reverse === true && (isAboutSight || name === 'waitForExist');
  return searchFor(callContext, element, {
    ...{ action: name, kind: 'wait', timeoutIsRequired: timeout !== undefined },
    timeout: timeout ?? callContext.session.browser.options.waitforTimeout,
    stated: isAbsence
      ? { mode: 'absence', countsHidden: !isAboutSight }
      : { purpose: isAboutSight ? { visible: true } : {}, waitsForReach: name === 'waitForClickable' },
    run: (tried, shorter) =>
      passOn(tried, name, [withTimeout(given, shorter)]).then(passed, (error: unknown) => ({
        ...failed(error, true),
        foundNothing: !tried.elementId,
      })),
  });
}
