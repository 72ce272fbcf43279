import { booking, byName, click, closes, fill, input, loads, modal } from './parts.js';

const book = click("locator('#book')");
const covered = (layer, more) => ({
  wants: 'healed',
  before: booking,
  after: booking + layer,
  steps: book,
  says: /^overlay/,
  ...more,
});
const kept = (because, layer, says) => covered(layer, { wants: 'failed', because, says });

export const OVERLAYS = {
  'consent-in-a-shadow-root': covered(
    `<x-consent><template shadowrootmode="open">${modal(`<p>We value your privacy</p><button>Agree</button><button is="no" ${closes}>Essential cookies only</button>`)}</template></x-consent>`,
    { touches: ['no', 'book'] },
  ),
  'chat-bubble': covered(
    `<div class="veil chat" style="position:fixed;inset:0 40% 40% 0;background:#fff"><p>Hi! Can we help?</p><textarea></textarea><button>Send</button><button is="x" title="Minimise" ${closes}>_</button></div>`,
    { touches: ['x', 'book'] },
  ),
  'menu-left-open': covered(
    `<ul role="listbox" id="hints" style="position:absolute;inset:0 0 50% 0;background:#fff"><li role="option">Close to the sea</li></ul><script>onkeydown = () => hints.remove()</script>`,
    { touches: ['book'] },
  ),
  'two-layers': covered(
    modal(`<p>Get our newsletter</p><button is="later" ${closes}>No thanks</button>`) +
      modal(`<p>Cookies</p><button is="no" ${closes}>Decline</button>`),
    { touches: ['no', 'later', 'book'] },
  ),
  'page-hidden-from-roles': covered('', {
    after: `<div id="app" aria-hidden="true">${booking}</div>${modal(`<h2>Spring sale</h2><button is="x" aria-label="Close" onclick="app.ariaHidden = false; this.closest('.veil').remove()">×</button>`)}`,
    steps: click(byName('Book now')),
    touches: ['x', 'book'],
  }),
  'with-no-action-timeout': covered(modal(`<h2>Take the tour</h2><button is="skip" ${closes}>Skip tour</button>`), {
    testTimeout: 2500,
    steps: book,
    touches: ['skip', 'book'],
  }),
  'consent-that-can-only-be-given': kept(
    'no-dismissal',
    modal(`<p>We use cookies.</p><button ${closes}>Accept</button>`, ''),
    /no way to close/,
  ),
  'error-in-spanish': kept(
    'error-layer',
    modal(`<p>No se pudo guardar.</p><button ${closes}>Cerrar</button>`),
    /reports an error/,
  ),
  'notice-of-success': covered(
    `<div class="veil" style="position:fixed;inset:0 40% 40% 0;background:#fff"><div role="alert" class="note note-success">Kabine gemerkt <button is="x" aria-label="Close" ${closes}>×</button></div></div>`,
    { touches: ['x', 'book'] },
  ),
  'unknown-layer-with-a-dropdown': kept(
    'unknown-layer',
    `${modal('<h2>Kortti hylättiin</h2><button class="dropdown-toggle">Muut tavat</button>', 'class="box"')}<script>onkeydown = () => document.querySelector('.veil').remove()</script>`,
    /not recognised/,
  ),
  'consent-that-comes-back': {
    wants: 'failed',
    because: 'answered-layer',
    steps: `${click(byName('Allow'))} await page.reload(); ${book}`,
    touches: ['yes'],
    says: /already answered/,
    before: `${booking}${modal(`<p>We use cookies.</p><button is="yes" onclick="sessionStorage.said = 1; this.closest('.veil').remove()">Allow</button><button ${closes}>Decline</button>`, '')}
      <script>if (sessionStorage.said) document.querySelector('.veil').remove()</script>`,
    after: [['if (sessionStorage.said)', 'if (sessionStorage.told)']],
  },
  'own-dialog-stays-open': {
    wants: 'failed',
    because: 'used-layer',
    steps: click(byName('Done')) + book,
    touches: ['done'],
    says: /should have closed by itself/,
    before: booking + modal(`<h2>Dates</h2><button is="done" ${closes}>Done</button><button ${closes}>Close</button>`),
    after: [[`is="done" ${closes}`, 'is="done"']],
  },
};

const go = '<button id="go" is="go">Go</button>';
// The browser tries again by itself on each idle connection, so the server is down until a request has failed for good.
const reset = (first = '') => ({
  wants: 'healed',
  after: {
    '': 'Start',
    next: ({ headers, socket }, response) => (headers.cookie ? response.end('Up') : socket.destroy()),
  },
  steps: `${first} const url = page.url();
    page.once('requestfailed', () => context.addCookies([{ name: 'up', value: '1', url }]));
    await page.goto(url + 'next');`,
  says: /^timing: Navigated again/,
});
const feed = (pages) => `<div id="feed"></div><p id="end">.</p><script>let count = 0;
new IntersectionObserver(async ([{ isIntersecting }]) => {
  if (!isIntersecting || count >= ${pages} * 5) return;
  await fetch('/api?ms=60&from=' + count);
  for (let i = 0; i < 5; i++) feed.insertAdjacentHTML('beforeend', '<p style="height:200px"><button is="post ' + ++count + '">Post ' + count + '</button>');
}).observe(end)</script>`;
const form = (extra = '', script = '') =>
  `<form id="signup" onsubmit="done.hidden = false; return false">${input('Guest', 'id="guest" is="guest" required')}${extra}<button is="send">Send</button></form><p id="done" hidden>Thanks</p><script>${script}</script>`;
const send = `${fill("getByLabel('Guest')")} ${click(byName('Send'))} await expect(page.locator('#done')).toBeVisible();`;
const filling = { heal: { formFill: true } };
const text = (after, wants, says) => ({
  wants,
  before: '<p id="note">Cabin 12 is booked.</p>',
  after: `<p id="note">${after}</p>`,
  use: { heal: { assertions: true } },
  steps: "await expect(page.locator('#note')).toHaveText('Cabin 12 is booked.');",
  says,
});

export const CIRCUMSTANCES = {
  'slow-request': {
    wants: 'healed',
    before: loads(0, go),
    after: loads(3000, go),
    steps: click("locator('#go')"),
    touches: ['go'],
    says: /^timing: .*A timeout of \d+ ms would have sufficed/,
  },
  'spinner-on-a-timer': {
    wants: 'healed',
    before: go,
    after: `<div id="slot" aria-busy="true">One moment</div><script>setTimeout(() => slot.outerHTML = '${go}', 3000)</script>`,
    steps: click("locator('#go')"),
    touches: ['go'],
    says: /^timing/,
  },
  'slow-navigation': {
    wants: 'healed',
    steps: `await page.getByText('On').click({ noWaitAfter: true }); await expect(page).toHaveURL(/next/);`,
    touches: ['on'],
    says: /^timing/,
    after: [['ms=0', 'ms=2500']],
    before: {
      '': `<button is="on" onclick="fetch('/api?ms=0').then(() => location = 'next')">On</button>`,
      next: 'Here',
    },
  },
  'endless-spinner': {
    wants: 'failed',
    because: 'unfinished',
    before: go,
    after: '<div class="spinner">Loading…</div>',
    use: { heal: { stepBudget: 1500 } },
    steps: click("locator('#go')"),
    says: /^timing.*had not finished/,
  },
  'idle-page-is-not-waited-for': {
    wants: 'failed',
    because: 'element',
    before: go,
    after: `<p id="slot"></p><script>setTimeout(() => slot.innerHTML = '${go}', 15000)</script>`,
    steps: click("locator('#go')"),
    says: /^locator-drift/,
  },
  'failed-request': {
    wants: 'failed',
    because: 'request-failed',
    before: loads(0, go),
    after: loads(0, go, 502),
    steps: click("locator('#go')"),
    says: /GET \/api failed with HTTP 502/,
  },
  'connection-reset': reset(),
  'connection-reset-with-a-slow-error-page': reset(
    `await page.addInitScript("if (location.protocol === 'chrome-error:') for (const end = Date.now() + 1000; Date.now() < end; );");`,
  ),
  'endless-feed': {
    wants: 'healed',
    after: feed(4),
    steps: click(byName('Post 14')),
    touches: ['post 14'],
    says: /^viewport/,
  },
  'feed-without-the-post': {
    wants: 'failed',
    because: 'element',
    after: feed(2),
    steps: `try { ${click(byName('Post 14'))} } finally { expect.soft(await page.evaluate('scrollY'), 'scrolled back').toBe(0); }`,
    says: /^locator-drift/,
  },
  'wheel-that-chooses-as-it-turns': {
    wants: 'failed',
    because: 'element',
    after: `<div style="height:40px;overflow:auto;scroll-snap-type:y mandatory" onscroll="window.hasTurned = true">${'<p style="height:40px;margin:0;scroll-snap-align:start">Noon</p>'.repeat(3)}</div>`,
    steps: `try { ${click(byName('Go'))} } finally { if (await page.evaluate('window.hasTurned')) throw new Error('The wheel has turned.'); }`,
    error: /^TimeoutError/,
  },
  'closed-accordion': {
    wants: 'healed',
    before: go,
    steps: click(byName('Go')),
    touches: ['more', 'go'],
    says: /^viewport/,
    after: `<button aria-expanded="false" aria-controls="panel" is="more" onclick="panel.hidden = false">Options</button><div id="panel" hidden>${go}</div>`,
  },
  'required-field-named': {
    wants: 'failed',
    because: 'form-fill-off',
    before: form(),
    after: form(input('Deck', 'required')),
    steps: send,
    touches: ['guest', 'send'],
    says: /^form-state: .*The form was not sent: "Deck" is required/,
  },
  'required-fields-filled': {
    wants: 'healed',
    before: form(),
    use: filling,
    steps: send,
    touches: ['guest', 'send', 'mail', 'deck', 'send'],
    says: /^form-state/,
    after: form(
      `${input('Email', 'type="email" is="mail" required')}<label>Deck <select is="deck" required><option value="">Pick</option><option>Upper</option></select></label>`,
    ),
  },
  'password-never-filled': {
    wants: 'failed',
    because: 'users-entry',
    before: form(),
    after: form(input('Secret', 'type="password" required')),
    use: filling,
    steps: send,
    touches: ['guest', 'send'],
    says: /^form-state/,
  },
  'consent-never-given': {
    wants: 'failed',
    because: 'users-entry',
    before: form(),
    after: form(input('I agree', 'type="checkbox" required')),
    use: filling,
    steps: send,
    touches: ['guest', 'send'],
    says: /^form-state/,
  },
  'value-wiped-before-a-submit': {
    wants: 'healed',
    before: form(),
    after: form('', 'guest.addEventListener("input", () => signup.reset(), { once: true })'),
    steps: send,
    touches: ['guest', 'send', 'guest', 'send'],
    says: /^form-state/,
  },
  'form-that-listens-to-keys': {
    wants: 'healed',
    testTimeout: 2500,
    touches: ['guest', 'send'],
    says: /^form-state.*key by key/,
    after: [['oninput', 'onkeyup']],
    before: `<form oninput="send.disabled = false" onsubmit="got.append(guest.value); return false">${input('Guest', 'id="guest" is="guest"')}<button id="send" is="send" disabled>Send</button></form><p id="got"></p>`,
    steps: `${fill("getByLabel('Guest')")} ${click(byName('Send'))} await expect(page.locator('#got')).toHaveText('some words');`,
  },
  'cosmetic-text': text('cabin 12  is booked', 'healed', /^assertion-drift: Accepted/),
  'another-number': {
    because: 'expected-value',
    ...text(
      'Cabin 21 is booked.',
      'failed',
      /^assertion-drift: The page shows "Cabin 21 is booked." where the test expects "Cabin 12 is booked."/,
    ),
  },
  'no-known-cause': {
    wants: 'failed',
    because: 'no-known-cause',
    after: '<p>Text</p>',
    steps: fill("locator('p')"),
    says: /^unknown: The step failed, and the page shows no known cause/,
  },
};
