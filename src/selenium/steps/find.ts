import type { WebElement } from 'selenium-webdriver';
import { Command } from 'selenium-webdriver/lib/command.js';
import type { Outcome } from '../../engine/step.js';
import { type ByPart, toWire } from '../../selector/selenium/by.js';
import { failed, foundNothing, passed } from '../../webdriver/steps/outcome.js';
import { Polling } from '../../webdriver/steps/polling.js';
import type { Usage } from '../../webdriver/steps/usage.js';
import type { SeleniumCallContext } from './call-context.js';
import { foundAs } from './found.js';
import { searchBy } from './search-by.js';

/** `findElement` or `findElements`, on the driver, an element or a shadow root. */
export async function find(
  callContext: SeleniumCallContext,
  command: Command,
  part: ByPart,
  usage: Usage,
): Promise<unknown> {
  const { session } = callContext;
  const name = command.getName();
  const polling = Polling.current();
  const isList = name.includes('Elements');
  const written = { using: command.getParameter('using'), value: command.getParameter('value') };
  // Waiting for a parent that is still being searched for must not hold up that search.
  const parent: object | undefined = command.getParameter('id') && (await command.getParameter('id'));
  const root = parent && foundAs(parent);
  root?.usage.note('scope');

  // The browser does the implicit wait, for a healed locator too.
  const send = (healed: ByPart | undefined): Promise<Outcome> =>
    session.send(new Command(name).setParameters({ ...(healed ? toWire(healed) : written), id: parent })).then(
      (result) => {
        const elements = [result ?? []].flat() as WebElement[];
        return elements.length > 0 ? passed(elements) : foundNothing(name, []);
      },
      (error: unknown) => failed(error),
    );
  const call = { action: isList ? 'findElements' : 'findElement', part, written, root, isList, usage, polling, send };
  const elements = await session.steps.add(() => searchBy(callContext, call));
  return isList ? elements : elements[0];
}
