import { booking, click } from './parts.js';

const every = (ms, code) => `<script>let n = 0; setInterval(() => { ${code} }, ${ms})</script>`;
const looping = (address, ms = 0) =>
  `<script>(async () => { for (let n = 1; ; n++) { await fetch(${address}); await new Promise((go) => setTimeout(go, ${ms})); } })()</script>`;

const BACKGROUND = {
  ticker: `<ul id="feed"></ul>${every(100, "feed.innerHTML = '<li>Tide ' + n++ + '</li>'")}`,
  'poll-with-a-cursor': looping("'/api?ms=150&after=' + n", 20),
  'long-poll': looping("'/api?ms=900000&channel=tides'"),
  'standing-status': '<p role="status">Waiting for the harbour master…</p>',
  'standing-spinner': '<span class="spinner" style="display:inline-block;width:9px;height:9px"></span>',
};

/** The test's timeout is longer than that of the test which runs it, so a heal at its last moment comes too late. */
const unhurried = { testTimeout: 3_000_000 };
const renamed = { wants: 'healed', after: [['id="book"', 'id="reserve"']], patch: "locator('#reserve')" };
const book = click("locator('#book')");

const toast = (name, text = 'Room booked') => `${booking}<div id="tray" aria-live="polite"></div><script>
book.onclick = () => { tray.innerHTML = '<p class="${name}">${text}</p>'; setTimeout(() => tray.innerHTML = '', 2000); }</script>`;
const toasted = {
  before: toast('toast'),
  steps: `${book} await expect(page.locator('.toast')).toHaveText('Room booked', { timeout: 4000 });`,
  touches: ['book'],
};

export const AT_ONCE = {
  ...Object.fromEntries(
    Object.entries(BACKGROUND).map(([name, html]) => [
      `beside-a-${name}`,
      { ...renamed, ...unhurried, before: booking + html, steps: book, touches: ['book'] },
    ]),
  ),
  ...Object.fromEntries(
    Object.entries({
      'shared-worker': '',
      'routed-shared-worker': "await page.route('**/*', (route) => route.continue());",
    }).map(([name, routing]) => [
      `beside-a-new-${name}`,
      {
        ...renamed,
        ...unhurried,
        before: booking,
        after: [...renamed.after, ['</main>', "</main><script>new SharedWorker('/api?' + Math.random())</script>"]],
        steps: `${routing} await page.reload(); ${book} await page.unrouteAll();`,
        touches: ['book'],
      },
    ]),
  ),
  'short-lived-toast': { ...toasted, wants: 'healed', after: toast('snack'), patch: "locator('.snack')" },
  'short-lived-toast-of-a-failure': {
    ...toasted,
    wants: 'failed',
    because: 'element',
    after: toast('snack', 'No room is free'),
  },
  'element-comes-by-request': {
    ...unhurried,
    wants: 'passed',
    before: booking,
    after: `<div id="slot">${booking.replace('id="book"', 'id="shell"').replace('is="book"', 'is="shell"')}</div>
      <script>fetch('/api?ms=2500').then(() => slot.innerHTML = ${JSON.stringify(booking)})</script>`,
    steps: book,
    touches: ['book'],
  },
};

const attempt = "await page.locator('#book').click({ timeout: process.env.CHANGED ? 500 : 0 });";
const retried = `await expect(async () => { ${attempt} }).toPass({ timeout: 6000 });`;
const job = (ms) => `<h1>Export</h1><p id="state" class="running">Export of 3 files</p>
<script>setTimeout(() => state.className = 'finished', ${ms})</script>`;

export const RETRIED = {
  'in-to-pass': { ...renamed, before: booking, steps: retried, touches: ['book'] },
  'in-a-retry-loop': {
    ...renamed,
    before: booking,
    steps: `for (let left = 5; ; left--) { try { ${attempt} break; } catch (error) { if (left === 0) throw error; } }`,
    touches: ['book'],
  },
  'in-poll': {
    ...renamed,
    before: booking,
    steps: "await expect.poll(() => page.locator('#book').textContent(), { timeout: 20_000 }).toBe('Book now');",
    testTimeout: 30_000,
  },
  'to-pass-waits-for-a-later-state': {
    wants: 'passed',
    before: job(0),
    after: job(3000),
    steps: `await expect(async () => { await expect(page.locator('.finished')).toBeVisible({ timeout: 300 }); }).toPass({ timeout: 20_000 });`,
  },
};

const notice = (
  tone,
  script,
) => `${booking}<div id="note" class="toast toast-${tone}" style="position:fixed;inset:0 40% 40% 0;background:#fff">Kabine gemerkt</div>
<script>${script}</script>`;
const leaves = 'setTimeout(() => note.remove(), 4000)';
const covered = { before: booking, steps: book };
const waitedOut = { ...covered, wants: 'healed', touches: ['book'], says: /^overlay: Waited until/ };

export const NOTICES = {
  'success-toast-leaves': { ...waitedOut, after: notice('success', leaves) },
  'success-toast-under-the-pointer': {
    ...waitedOut,
    after: notice('success', 'note.onmouseleave = () => note.remove()'),
    steps: `await page.mouse.move(20, 20); await page.mouse.move(21, 21); ${book}`,
  },
  'error-toast-leaves': { ...covered, wants: 'failed', because: 'error-layer', after: notice('error', leaves) },
};
