import type { WebElement } from 'selenium-webdriver';
import { Command } from 'selenium-webdriver/lib/command.js';
import type { Outcome } from '../../engine/step.js';
import { toWire } from '../../selector/selenium/by.js';
import type { ByPart } from '../../selector/selenium/parts.js';
import { foundAs, type Usage } from './found.js';
import { failed, passed } from './outcome.js';
import { polls } from './polling.js';
import type { Scene } from './scene.js';
import { Search } from './search.js';

/** An empty list is no error to the test. To the engine it is a search that has failed. */
const EMPTY: Outcome = {
  ok: false,
  type: 'timeout',
  message: 'The list is empty.',
  mayHaveActed: false,
  foundNothing: true,
  finish: () => [],
};

/** `findElement` or `findElements`, on the driver, an element or a shadow root. */
export async function find(scene: Scene, command: Command, part: ByPart, usage: Usage): Promise<unknown> {
  const { session } = scene;
  const [name, polling] = [command.getName(), polls.getStore()];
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
        return elements.length > 0 ? passed(elements) : EMPTY;
      },
      (error: unknown) => failed(error),
    );
  const call = { action: isList ? 'findElements' : 'findElement', part, written, root, isList, usage, polling, send };
  const elements = await session.steps.add(() => new Search(scene, call).run());
  return isList ? elements : elements[0];
}
