import { type Browser, type Chain, commandOf } from './api.js';
import { founds } from './found.js';

/** What a list of version 10 searches again with. */
const OF_A_LIST = ['parent', 'selector', 'foundWith', 'props'];

/** Makes WebdriverIO's own kind of chain, for a query whose result comes from a function. */
export type ChainMaker = (name: string, find: () => Promise<unknown>) => Chain;

/**
 * WebdriverIO exports no way to make a chain. But a chain has every query itself, and runs it on whatever promise it is
 * called on. So one that never settles is kept for its queries.
 */
export function chainMaker(browser: Browser): ChainMaker {
  // biome-ignore lint/suspicious/noThenProperty: a query on it must never start.
  const idle = Object.create(browser, { then: { value() {} }, emit: { value() {} } });
  const sample = browser.$.call(idle, 'html');
  return (name, find) => {
    const run = async (): Promise<unknown> => {
      const result = await find();
      // Version 10 copies the items into the list that it has given out already.
      if (Array.isArray(chain) && Array.isArray(result)) standFor(chain, result);
      return result;
    };
    const chain = commandOf(sample, name).call(Promise.resolve({ options: {}, [name]: run })) as Chain;
    return chain;
  };
}

function standFor(copy: object, list: object): void {
  for (const name of OF_A_LIST) Reflect.set(copy, name, Reflect.get(list, name));
  const found = founds.get(list);
  if (found) founds.set(copy, found);
}
