import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { heal } from 'playwright-heal/selenium';
import { Builder } from 'selenium-webdriver';
import chrome from 'selenium-webdriver/chrome.js';
import { CartPage } from '../pages/cart-page.js';
import { CataloguePage } from '../pages/catalogue-page.js';
import { CheckoutPage } from '../pages/checkout-page.js';

const { CHROMIUM_PATH, CHROMEDRIVER_PATH } = process.env;

/** Gives the tests of one `describe` a shop and a browser, and each of them an empty cart. */
export function visitShop() {
  const shop = {};
  let server;
  before(async () => {
    server = spawn(process.execPath, [fileURLToPath(new URL('../../app/server.mjs', import.meta.url))]);
    const [address] = /http\S+/.exec(await once(server.stdout, 'data'));
    const options = new chrome.Options()
      .addArguments('--headless', '--no-sandbox', '--disable-sync')
      .enableBidi()
      .setAlertBehavior('ignore');
    if (CHROMIUM_PATH) options.setChromeBinaryPath(CHROMIUM_PATH);
    const builder = new Builder().forBrowser('chrome').setChromeOptions(options);
    if (CHROMEDRIVER_PATH) builder.setChromeService(new chrome.ServiceBuilder(CHROMEDRIVER_PATH));

    // This, and the line in .mocharc.json, is all that the suite knows of playwright-heal.
    const driver = heal(await builder.build());
    shop.driver = driver;
    shop.catalogue = new CataloguePage(driver, address);
    shop.cart = new CartPage(driver);
    shop.checkout = new CheckoutPage(driver);
  });
  afterEach(() => shop.driver.manage().deleteAllCookies());
  after(async () => {
    server.kill();
    await shop.driver?.quit();
  });
  return shop;
}
