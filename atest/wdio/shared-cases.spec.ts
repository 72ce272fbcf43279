import { testSharedCases } from '../harness/check-shared-cases.js';
import { WDIO } from '../harness/clients.js';

const TAKES_THE_FIRST = { wants: 'passed', why: 'The check is of the first match, which is hidden.' };

testSharedCases({
  ...{ name: 'WebdriverIO', fixture: ({ wdio }, use) => use(wdio), client: WDIO },
  different: {
    'hidden-check-meets-a-hidden-twin': TAKES_THE_FIRST,
    'hidden-check-meets-a-visible-twin': TAKES_THE_FIRST,
  },
  // A suite has one set of options.
  fits: ({ use }) => !use,
  testOf: ({ name, code, timeout = 1000 }) => `it('${name}', async () => {
  if (process.env.CHANGED) browser.options.waitforTimeout = ${timeout};
  await browser.deleteAllCookies();
  await open('/${name}/');
  ${code}
});`,
});
