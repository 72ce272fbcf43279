import { testSharedCases } from '../harness/check-shared-cases.js';
import { SELENIUM } from '../harness/clients.js';

const OWN_WAIT = 'What fails is a wait on an element that was found, and such a wait is not healed.';

/** Cases that end otherwise under Selenium alone, and why. */
const DIFFERENT = {
  'hidden-check-meets-a-hidden-twin': { wants: 'passed', why: 'The check is of each match, and both are hidden.' },
  'required-fields-filled': { wants: 'failed', touches: ['guest', 'send'], why: OWN_WAIT },
  'cosmetic-text': { wants: 'failed', why: OWN_WAIT },
  'nearest-record-has-the-earlier-text': {
    wants: 'failed',
    why: 'A search is not known to be for a check of the text, so the new text counts against its element.',
  },
};

testSharedCases({
  ...{ name: 'Selenium', fixture: ({ selenium }, use) => use(selenium), client: SELENIUM, different: DIFFERENT },
  fits: ({ use = {} }) => Object.keys(use).every((key) => key === 'heal'),
  testOf,
});

/** A case with options gets a second driver for the same session. */
function testOf({ name, code, use, timeout = 300 }) {
  const options = JSON.stringify({ ...use?.heal, pictures: 'off' });
  const own = use?.heal ? `heal(new WebDriver(shared.getSession(), shared.getExecutor()), ${options})` : 'shared';
  return `it('${name}', async () => {
  const shared = driver;
  await shared.manage().setTimeouts({ implicit: ${timeout} });
  await shared.manage().deleteAllCookies();
  {
  const driver = ${own};
  await driver.get(process.env.SITE + '/${name}/');
  ${code}
  }
});`;
}
