import { booking, closes, crew, input, list, loads, modal } from './parts.js';

const find = (by) => `driver.findElement(${by})`;
const click = (by) => `await ${find(by)}.click();`;
const count = (by, number) => `assert.equal((await driver.findElements(${by})).length, ${number});`;
const book = click("By.id('book')");
const renamed = { before: booking, after: [['id="book"', 'id="reserve"']] };
const healsBook = { ...renamed, wants: 'healed', touches: ['book'], patch: "By.id('reserve')" };
const legs = { before: list(['Oslo', 'Kiel']), after: [['"stop"', '"leg"']] };
const links = '<nav><a href="#fares" is="fares">Ferry fares</a> <a href="#ports">Ports</a></nav>';
const prices = {
  wants: 'healed',
  before: links,
  after: [['Ferry fares', 'Fares by ferry']],
  touches: ['fares'],
  patch: "By.linkText('Fares by ferry')",
};
const framed = {
  '': '<h1>Trip</h1><iframe id="form" title="Booking" src="form" height="400"></iframe>',
  form: booking,
};
const later = (ms, script) => `<script>setTimeout(() => { ${script} }, ${ms})</script>`;
const cookies = `<p>We use cookies.</p><button ${closes}>Accept</button><button is="no" ${closes}>Decline</button>`;
const isCaught = (by) => `await ${find(by)}.then(() => true, () => false)`;
const failsOnce = `<script>const request = new XMLHttpRequest(); request.open('GET', '/api?status=500', false); request.send()</script>`;
const quirky = (html) => ({ '': (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(html) });
/** More requests than the browser lists, and then one with this status. */
const crowded = (page, status) => `${page}<script>
  for (let left = 255; left >= 0; left--) {
    const request = new XMLHttpRequest();
    request.open('GET', left ? '/api' : '/api?status=${status}', false);
    request.send();
  }</script>`;
const intercept = `const network = await require('selenium-webdriver/bidi/network').Network(driver);
  const { AddInterceptParameters } = require('selenium-webdriver/bidi/addInterceptParameters');
  await network.beforeRequestSent(() => {});
  const id = await network.addIntercept(new AddInterceptParameters('beforeRequestSent'));`;

/** The renamed button's handler was `before`, and is `after`. */
const handler = (before, after) => ({
  before: booking.replace('is="book"', `is="book" onclick="${before}"`),
  after: [...renamed.after, [before, after]],
  steps: book,
  wants: 'failed',
  touches: ['book'],
});

export const SEARCHES = {
  'held-in-a-variable': { ...healsBook, steps: `const button = await ${find("By.id('book')")}; await button.click();` },
  'as-a-hash': { ...healsBook, steps: click("{ id: 'book' }"), patch: "{ id: 'reserve' }" },
  'by-name': {
    wants: 'healed',
    before: input('Room', 'name="room" is="room"') + input('Deck', 'name="deck"'),
    after: [['"room" is', '"stay[room]" is']],
    steps: `await ${find("By.name('room')")}.sendKeys('Twelve');`,
    touches: ['room'],
    patch: "By.name('stay[room]')",
  },
  'by-two-classes': {
    ...healsBook,
    before: booking.replace('"cta"', '"cta wide"'),
    after: [['cta', 'main-cta']],
    steps: click("By.className('cta wide')"),
    patch: "By.className('main-cta wide')",
  },
  'by-link-text': {
    ...prices,
    steps: `const link = await ${find("By.linkText('Ferry fares')")}; await link.click();`,
  },
  'by-partial-link-text': {
    ...prices,
    steps: click("By.partialLinkText('Ferry fares')"),
    patch: "By.partialLinkText('Fares by ferry')",
  },
  'id-gone-so-another-method': {
    ...healsBook,
    after: [['id="book" class="cta"', '']],
    steps: book,
    patch: `By.xpath('//button[normalize-space()="Book now"]')`,
  },
  'label-beside-its-field': {
    wants: 'healed',
    before: '<p><label for="a">Postcode</label><input id="a" name="postcode" is="code"></p>',
    after: [['Postcode', 'Postal code']],
    steps: `await ${find(`By.xpath('//label[.="Postcode"]/following-sibling::input')`)}.sendKeys('AB1');`,
    touches: ['code'],
    patch: '//label[.="Postal code"]/following-sibling::input',
  },
  'first-of-several': {
    wants: 'healed',
    before: crew(['Ines', 'Olu']),
    after: [['"edit"', '"change"']],
    steps: click("By.css('td .edit')"),
    touches: ['edit Ines'],
    patch: "By.css('td .change')",
  },
  'within-each-row': {
    wants: 'healed',
    before: crew(['Ines', 'Olu']),
    after: [['"edit"', '"change"']],
    steps:
      "for (const row of await driver.findElements(By.css('tbody tr'))) await row.findElement(By.css('.edit')).click();",
    touches: ['edit Ines', 'edit Olu'],
    patch: "row.findElement(By.css('.change'))",
  },
  'within-what-a-script-found': {
    ...healsBook,
    steps:
      "const form = await driver.executeScript('return document.forms[0]'); await form.findElement(By.id('book')).click();",
  },
  'within-a-shadow-root': {
    ...healsBook,
    before: `<x-trip><template shadowrootmode="open">${booking}</template></x-trip>`,
    steps: `const root = await ${find("By.css('x-trip')")}.getShadowRoot(); await (await root.findElement(By.id('book'))).click();`,
  },
  'waited-for': { ...healsBook, steps: "await driver.wait(until.elementLocated(By.id('book')), 20000).click();" },
  'hidden-at-first': {
    ...healsBook,
    before:
      booking.replace('id="book"', 'id="book" hidden') + later(1200, "document.querySelector('.cta').hidden = false"),
    steps: `await (await driver.wait(until.elementIsVisible(${find("By.id('book')")}), 9000)).click();`,
  },
  'list-waited-for': {
    ...legs,
    wants: 'healed',
    steps: "assert.equal((await driver.wait(until.elementsLocated(By.css('.stop')), 20000)).length, 2);",
    patch: "By.css('.leg')",
  },
  'in-a-condition-of-its-own': {
    ...legs,
    wants: 'healed',
    steps: "await driver.wait(async () => (await driver.findElements(By.css('.stop'))).length === 2, 500);",
    patch: "By.css('.leg')",
  },
  'caught-in-a-condition-that-times-out': {
    ...healsBook,
    steps: `await driver.wait(async () => { try { return await ${find("By.id('book')")}.isDisplayed(); } catch { return false; } }, 500);`,
    touches: [],
  },
  'frame-and-its-content': {
    ...healsBook,
    before: framed,
    after: [['id="form"', 'id="booking-form"'], ...renamed.after],
    steps: `await driver.switchTo().frame(${find("By.id('form')")}); ${book} await driver.switchTo().defaultContent();`,
    patch: "By.id('booking-form')",
  },
  'frame-waited-for': {
    ...healsBook,
    before: framed,
    after: [['id="form"', 'id="booking-form"']],
    steps: `await driver.wait(until.ableToSwitchToFrame(By.id('form')), 20000); ${book}`,
    patch: "By.id('booking-form')",
  },
  'second-window': {
    ...healsBook,
    steps: `const [first, url] = [await driver.getWindowHandle(), await driver.getCurrentUrl()];
  await driver.switchTo().newWindow('tab'); await driver.get(url); ${book} await driver.close(); await driver.switchTo().window(first);`,
  },
  'waited-for-and-then-found': {
    ...prices,
    steps: `const fares = By.linkText('Ferry fares'); await driver.wait(until.elementLocated(fares), 20000); ${click('fares')}`,
  },
  'clicked-by-a-script': {
    ...prices,
    steps: `await driver.executeScript('arguments[0].click()', await ${find("By.linkText('Ferry fares')")});`,
  },
  'clicked-by-actions': { ...healsBook, steps: `await driver.actions().click(${find("By.id('book')")}).perform();` },
  'list-of-one-beside-another-button': {
    ...healsBook,
    before: '<div><button is="delete">Delete account</button><button id="book" is="book">Save</button></div>',
    steps: "const [button] = await driver.findElements(By.id('book')); await button.click();",
  },
  'shown-and-then-hidden': {
    wants: 'healed',
    before:
      '<div class="sheet" role="dialog"><h2>Your dates</h2></div><button id="x" is="x" onclick="this.previousSibling.hidden = true">Done</button>',
    after: [['"sheet"', '"sheet-panel"']],
    steps: `const sheet = await ${find("By.css('.sheet')")}; assert(await sheet.isDisplayed()); ${click("By.id('x')")}
  await driver.wait(until.elementIsNotVisible(sheet), 9000);`,
    touches: ['x'],
    patch: '.sheet-panel',
  },
  'page-with-old-libraries': {
    ...healsBook,
    before: `${booking.replace('<div class', '<input name="parentElement" type="hidden"><div class')}
      <script>Array.prototype.toJSON = function () { return '[' + this.map((item) => JSON.stringify(item)) + ']'; }</script>`,
    steps: book,
  },
  'after-many-requests': { ...healsBook, after: crowded(booking.replace('"book"', '"reserve"'), 200), steps: book },
  'started-together': {
    ...healsBook,
    steps: `await Promise.all([${find("By.id('book')")}.click(), ${find("By.id('back')")}.click()]);`,
    touches: ['book', 'back'],
  },
  'longer-than-the-timeout-of-its-test': {
    ...healsBook,
    steps: `if (process.env.CHANGED) { this.timeout(2500); await driver.manage().setTimeouts({ implicit: 3000 }); } ${book}`,
  },
};

export const OBSTACLES = {
  'another-write-after-a-heal': {
    ...handler("fetch('/api', { method: 'PUT' })", "fetch('/api', { method: 'DELETE' })"),
    says: /now sends DELETE \/api, where the green run had PUT \/api/,
  },
  'intercepted-click': {
    wants: 'healed',
    before: booking,
    after: booking + modal(cookies, ''),
    steps: book,
    touches: ['no', 'book'],
    says: /^overlay: Dismissed/,
  },
  'consent-in-a-frame': {
    wants: 'healed',
    before: booking,
    after: {
      '': `${booking}<iframe id="consent" src="consent" style="position:fixed;inset:0;width:100%;height:100%"></iframe>
        <script>onmessage = () => consent.remove()</script>`,
      consent:
        '<p>We use cookies.</p><button>Accept</button><button is="no" onclick="parent.postMessage(1)">Decline</button>',
    },
    steps: `${book} await ${find("By.id('guest')")}.sendKeys('Ines');`,
    touches: ['no', 'book', 'guest'],
    says: /^overlay: Dismissed/,
  },
  'consent-that-comes-back': {
    wants: 'failed',
    before: `${booking}${modal(`<p>We use cookies.</p><button id="allow" is="yes" onclick="sessionStorage.said = 1; this.closest('.veil').remove()">Allow</button><button ${closes}>Decline</button>`, '')}
      <script>if (sessionStorage.said) document.querySelector('.veil').remove()</script>`,
    after: [['if (sessionStorage.said)', 'if (sessionStorage.told)']],
    steps: `${click("By.id('allow')")} await driver.navigate().refresh(); ${book}`,
    touches: ['yes'],
    says: /already answered/,
    error: /^element click intercepted/,
  },
  'slow-request': {
    wants: 'healed',
    before: '<h1>Report</h1><button id="go" is="go">Go</button>',
    after: loads(4000, '<button id="go" is="go">Go</button>'),
    steps: click("By.id('go')"),
    touches: ['go'],
    says: /^timing: .*GET \/api was under way/,
  },
  'slow-request-and-a-timeout-that-is-required': {
    wants: 'failed',
    before: '<h1>Report</h1><button id="go">Go</button>',
    after: loads(9000, '<button id="go">Go</button>'),
    steps: "await driver.wait(until.elementLocated(By.id('go')), 400, 'No way to go');",
    says: /^timing/,
    error: /^No way to go\nWait timed out after/,
  },
  'server-that-is-restarting': {
    wants: 'healed',
    after: 'Start',
    // The server comes back as soon as a command has failed.
    steps: `const server = require('node:http').createServer((_, response) => response.end('Up')).unref();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const [{ port }, executor] = [server.address(), driver.getExecutor()];
  server.close();
  const execute = executor.execute.bind(executor);
  executor.execute = (command) => execute(command).catch((error) => { delete executor.execute; server.listen(port, '127.0.0.1'); throw error; });
  await driver.get('http://127.0.0.1:' + port);`,
    says: /^timing: Navigated again/,
  },
  'confirm-with-bidi': {
    wants: 'passed',
    after: `<button id="go" is="go" onclick="this.textContent = confirm('Sure?')">Go</button>`,
    steps: `${click("By.id('go')")} await (await driver.wait(until.alertIsPresent(), 9000)).accept();
  assert.equal(await ${find("By.id('go')")}.getText(), 'true');`,
    touches: ['go'],
  },
  'intercept-whose-listener-has-left': {
    wants: 'failed',
    after: `<h1>Your booking</h1>${failsOnce}`,
    steps: `${intercept} await network.close();
  try { await driver.navigate().refresh(); ${book} } finally { await network.removeIntercept(id); }`,
    says: /The request GET \/api failed with HTTP 500/,
    error: /^no such element/,
  },
  'slow-request-after-an-intercept': {
    wants: 'healed',
    after: loads(4000, '<button id="go" is="go">Go</button>'),
    steps: `${intercept} await network.close(); await network.removeIntercept(id); await driver.navigate().refresh(); ${click("By.id('go')")}`,
    touches: ['go'],
    says: /^timing: .*GET \/api was under way/,
  },
  'failed-xhr-with-bidi': {
    wants: 'failed',
    before: booking,
    after: booking.replace('"book"', '"reserve"') + failsOnce,
    steps: book,
    says: /The request GET \/api failed with HTTP 500/,
  },
  'page-that-throws': {
    wants: 'failed',
    before: booking,
    after: '<h1>Your booking</h1><script>render()</script>',
    steps: book,
    says: /The page threw "render is not defined"/,
  },
};

const passes = { ...renamed, wants: 'passed' };

export const LEFT_ALONE = {
  'dead-after-a-heal': {
    ...handler("this.after('Booked')", ''),
    says: /The click on "Book now" no longer changes the page/,
    error: /failed waiting for By.id\('book'\)/,
  },
  'server-fault-after-a-heal': {
    ...handler("fetch('/api?status=200')", "fetch('/api?status=500')"),
    says: /the request to \/api failed with HTTP 500/,
  },
  caught: { ...passes, steps: `try { await ${find("By.id('book')")}.getText(); } catch {}` },
  'expected-to-reject': {
    ...passes,
    steps: `if (process.env.CHANGED) await assert.rejects(async () => { await ${find("By.id('book')")}; }); else await ${find("By.id('book')")};`,
  },
  'in-a-helper-that-nobody-awaits': {
    ...passes,
    steps: `async function peek() { await driver.sleep(1); await ${find("By.id('book')")}.getText(); }
  peek().catch(() => {}); await driver.sleep(900);`,
  },
  'opted-out': {
    ...renamed,
    wants: 'failed',
    steps: `await withoutHealing(() => ${find("By.id('book')")}.getText());`,
  },
  'empty-on-the-green-run-too': {
    wants: 'passed',
    before: `<h1>Route</h1><button id="add" is="add" onclick="stops.innerHTML = '<li class=stop>Oslo'">Add</button><ol id="stops"></ol>`,
    after: [['<ol id="stops">', '<ol id="stops"><li class="leg">Oslo']],
    steps: `${count("By.css('.stop')", 0)} ${click("By.id('add')")} ${count("By.css('.stop')", 1)}`,
    touches: ['add'],
  },
  'optional-list-that-has-gone': {
    wants: 'passed',
    before: `${booking}<p class="hint">Book early</p>`,
    after: booking,
    steps: "for (const hint of await driver.findElements(By.css('.hint'))) await hint.getText();",
  },
  'list-that-decides-a-branch': {
    ...passes,
    steps: "const offers = await driver.findElements(By.id('book')); if (offers.length > 0) await offers[0].click();",
  },
  'wait-for-absence-by-hand': {
    wants: 'passed',
    before: `<h1>Log</h1><p class="saving">Draft</p>${later(700, "document.querySelector('p').className = 'saved'")}`,
    after: '<h1>Log</h1><p class="saved">Draft</p>',
    steps: "while ((await driver.findElements(By.css('.saving'))).length) await driver.sleep(100);",
  },
  'caught-by-a-helper-that-returns': {
    ...passes,
    steps: `async function press(by) { await driver.sleep(1); await driver.findElement(by).click(); }
  const tryTo = (by) => press(by).catch(() => {}); await tryTo(By.id('book'));`,
  },
  'caught-wait-with-a-click-in-it': {
    wants: 'passed',
    before: booking,
    steps: `let polls = 0;
  await driver.wait(async () => { polls++; await driver.sleep(5); return (await driver.findElements(By.css('.end'))).length; }, 1).catch(() => {});
  assert.equal(polls, 1);`,
  },
  'list-to-click-in-another-order': {
    wants: 'failed',
    before: crew(['Ines', 'Olu']),
    after: crew(['Olu', 'Ines'], { edit: 'change' }),
    steps: "await (await driver.findElements(By.css('.edit')))[0].click();",
    says: /has other items, or another order/,
  },
  'wait-for-absence': {
    wants: 'passed',
    before: `<p class="note" id="note">Saving</p>${later(700, 'note.remove()')}`,
    after: '<p class="remark" id="note">Saving</p>',
    steps: "await driver.wait(async () => (await driver.findElements(By.css('.note'))).length === 0, 9000);",
  },
  'check-that-it-is-hidden': {
    wants: 'failed',
    before: '<p class="note" id="note" hidden>Saving</p>',
    after: [['class="note"', 'class="remark"']],
    steps: `assert(!(await ${find("By.css('.note')")}.isDisplayed()));`,
    says: /The green run found the text "Saving"/,
  },
  'healed-and-then-checked-to-be-gone': {
    ...renamed,
    before: booking.replace('is="book"', 'is="book" onclick="this.remove()"'),
    after: [...renamed.after, ['this.remove()', '']],
    wants: 'failed',
    steps: `${book} assert.equal(${isCaught("By.id('book')")}, false);`,
    touches: ['book'],
    says: /is now By.id\('reserve'\)/,
  },
  'list-that-has-lost-an-item': {
    before: list(['Oslo', 'Kiel', 'Riga']),
    after: list(['Oslo', 'Riga'], 'leg'),
    wants: 'failed',
    steps: count("By.css('.stop')", 3),
    says: /is now By.css\('.leg'\)/,
    error: /2 !== 3/,
  },
  'list-of-buttons-with-other-words': {
    before: crew(['Ines', 'Olu']),
    after: [
      ['"edit"', '"change"'],
      ['>Edit<', '>Promote<'],
    ],
    wants: 'failed',
    steps: "await (await driver.findElements(By.css('.edit')))[1].click();",
    says: /The list of 2 that starts with the Edit button is gone/,
  },
  'button-that-is-only-in-another-row': {
    before: crew(['Ines', 'Olu']),
    after: [
      ['<button class="edit" is="edit Olu">Edit</button>', ''],
      ['"edit"', '"change"'],
    ],
    wants: 'failed',
    steps: "await (await driver.findElements(By.css('tbody tr')))[1].findElement(By.css('.edit')).click();",
    says: /The Edit button is gone from the row "Olu"/,
  },
  'link-whose-words-are-checked': {
    before: links,
    after: [['Ferry fares', 'Fares by ferry']],
    wants: 'failed',
    steps: `await ${find("By.linkText('Ferry fares')")};`,
    says: /The "Ferry fares" link now reads "Fares by ferry"/,
    error: /^no such element: .*Ferry fares/,
  },
  'option-of-a-select': {
    before: '<select id="port"><option>Oslo<option>Kiel</select>',
    after: [['Kiel', 'KIEL']],
    wants: 'failed',
    steps: `await new Select(await ${find("By.id('port')")}).selectByVisibleText('Kiel');`,
    error: /^Cannot locate option/,
  },
  'comes-within-the-implicit-wait': {
    wants: 'passed',
    before: '<button id="go" is="go">Go</button>',
    after: `<p id="slot"><button id="run">Go</button></p>${later(1500, `slot.innerHTML = '<button id="go" is="go">Go</button>'`)}`,
    steps: `await driver.manage().setTimeouts({ implicit: 20000 }); ${click("By.id('go')")}`,
    touches: ['go'],
  },
  'placeholder-and-no-wait-at-all': {
    wants: 'failed',
    before: '<button id="go">Go</button>',
    after: '<p id="slot"><button>Go</button></p>',
    steps: `if (process.env.CHANGED) await driver.executeScript("setTimeout(() => slot.innerHTML = '<button id=go>Go</button>', 1500)"); ${click("By.id('go')")}`,
    says: /come too early/,
  },
  'alert-of-a-click': {
    wants: 'passed',
    before: '<button id="go" is="go" onclick="alert(1)">Go</button>',
    steps: `${click("By.id('go')")} await (await driver.wait(until.alertIsPresent(), 9000)).accept();`,
    touches: ['go'],
  },
  'alert-that-nobody-expects': {
    wants: 'failed',
    before: `<button id="go" is="go">Go</button>${booking}`,
    after: [['is="go"', 'is="go" onclick="alert(1)"']],
    steps: `${click("By.id('go')")} await ${find("By.id('book')")};`,
    touches: ['go'],
    error: /^unexpected alert open/,
  },
  'invalid-selector': {
    wants: 'failed',
    after: booking,
    steps: click("By.css('#book:has-text(1)')"),
    error: /^invalid selector/,
  },
  'id-in-quirks-mode': {
    wants: 'passed',
    after: quirky('<p id="Total">Other</p><p id="total">Right</p>'),
    steps: `assert.equal(await ${find("By.id('total')")}.getText(), 'Right'); ${count("By.id('TOTAL')", 0)}`,
  },
  'searches-that-only-css-would-answer': {
    wants: 'passed',
    after: '<p class="note" name="A">Hi</p><div><template shadowrootmode="open"><b>In</b></template></div>',
    steps: `${count("By.tagName('p.note')", 0)} ${count(`By.css('*[name="a" i]')`, 1)}
  const root = await ${find("By.tagName('div')")}.getShadowRoot();
  await assert.rejects(async () => { await root.findElement(By.tagName('b')); }, /invalid locator/);`,
  },
  'error-page': {
    wants: 'failed',
    before: booking,
    after: {
      '': (_, response) =>
        response.writeHead(403, { 'content-type': 'text/html' }).end(booking.replace('"book"', '"reserve"')),
    },
    steps: book,
    says: /403/,
  },
  'failed-request': {
    wants: 'failed',
    before: booking,
    after: `${booking.replace('"book"', '"reserve"')}${failsOnce}`,
    steps: book,
    says: /The request to \/api failed with HTTP 500/,
  },
  'failed-request-after-many': {
    wants: 'failed',
    before: booking,
    after: crowded(booking.replace('"book"', '"reserve"'), 500),
    steps: book,
    says: /The request to \/api failed with HTTP 500/,
  },
  'too-many-requests-before-the-first-look': {
    wants: 'failed',
    before: { '': '<h1>Start</h1>', popup: booking },
    after: { '': '<h1>Start</h1>', popup: crowded(booking.replace('"book"', '"reserve"'), 500) },
    steps: `const first = await driver.getWindowHandle();
  await driver.executeAsyncScript("open('popup').onload = () => arguments[0]()");
  await driver.switchTo().window((await driver.getAllWindowHandles()).find((handle) => handle !== first));
  try { ${book} } finally { await driver.close(); await driver.switchTo().window(first); }`,
    says: /a failed one may have been missed/,
  },
  'hung-test-still-times-out': {
    ...renamed,
    wants: 'failed',
    steps: `${book} if (process.env.CHANGED) { this.timeout(3000); await ${find("By.id('book')")}; await new Promise(() => {}); }`,
    touches: ['book'],
    says: /is now/,
    error: /^Timeout of 3000ms exceeded/,
  },
};
