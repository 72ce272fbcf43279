import { byName, click, closes, fill, input, modal } from './parts.js';

/** A button that is renamed between the releases. Its handler is `before`, and then `after`. */
const handled = (before, after, more) => {
  const page = (id, script) => ({
    '': `<h1>Cabin</h1>${input('Guest', 'id="guest" is="guest"')}<button id="${id}" is="save">Save</button>
      <button id="next" is="next">Next</button><div id="out"></div>
      <script>const send = (method, query = '', body) => fetch('/api' + query, { method, body: JSON.stringify(body) });
      const say = (text) => out.innerHTML = '<p role="status">' + text + '</p>';
      document.getElementById('${id}').onclick = async () => { ${script} }</script>`,
    deck: '<h1>Deck plan</h1>',
  });
  return { before: page('save', before), after: page('store', after), steps: save, touches: ['save'], ...more };
};
const save = click("locator('#save')");
const next = click("locator('#next')");
const same = (before, after, more) => handled(before, after, { wants: 'healed', patch: '#store', ...more });
const left = (because, before, after, more) => handled(before, after, { wants: 'failed', because, ...more });
const download = (file) =>
  `Object.assign(document.createElement('a'), { href: 'data:,x', download: '${file}' }).click()`;
const dialog = (body) => `out.innerHTML = '<div role=dialog>${body}</div>'`;
const PUT = "await send('PUT');";

export const EFFECTS = {
  'same-write-and-a-reworded-notice': same(
    `${PUT} say('Cabin saved')`,
    `${PUT} await send('GET'); say('The cabin was saved.')`,
    {
      steps: `${save} await page.getByRole('status').waitFor();`,
      effect: /^as on the green run, the click on "Save" sent PUT \/api and showed the notice "Cabin saved"$/,
    },
  ),
  'dialog-is-rebuilt-with-its-buttons-apart': same(
    dialog(
      '<h2>Rename room</h2><button>×</button><p>Its new name:</p><p><button>Cancel</button><button>Rename</button>',
    ),
    dialog('<h2>Rename berth</h2><p style=display:flex><button>Cancel</button><button>Rename</button>'),
  ),
  'field-is-emptied-and-was-built-anew': same(
    "guest.outerHTML = '<input>'",
    "guest.value = ''; out.className = 'sent'",
    {
      steps: `${fill("locator('#guest')")} ${save}`,
      touches: ['guest', 'save'],
    },
  ),
  'write-comes-late': same(PUT, "setTimeout(() => send('PUT'), 600)"),
  'next-action-is-not-dispatched': left('write-missing', PUT, '', {
    steps: `${save}\n${next}`,
    proposes: false,
    error:
      /^Error: click: failed waiting for locator\('#save'\)\n\n.*no longer sends PUT \/api[\s\S]*> +\d+ \| +await page.locator\('#save'\)/,
  }),
  'error-is-caught-and-the-test-still-fails': left('write-missing', PUT, '', {
    steps: `${save} await page.locator('#next').click().catch(() => {});`,
  }),
  'another-mutation': left(
    'other-write',
    "send('POST', '', { query: 'mutation Book { book }' })",
    "send('POST', '', { query: 'mutation Cancel { cancel }' })",
    { proposes: true, says: /now sends POST \/api \(Cancel\), where the green run had POST \/api \(Book\)/ },
  ),
  'server-fault-after-the-last-step': left(
    'new-failure',
    "send('PUT', '?ms=300')",
    "send('PUT', '?ms=300&status=500')",
  ),
  'entry-is-not-sent': left(
    'field-missing',
    "send('PUT', '', { guest: guest.value })",
    "send('PUT', '', { guest: '' })",
    {
      steps: fill("locator('#guest')") + save,
      touches: ['guest', 'save'],
    },
  ),
  'entry-is-cut-short': {
    wants: 'failed',
    because: 'entry-lost',
    before: input('Guest', 'id="guest" is="guest"'),
    after: [['id="guest"', 'id="name" maxlength="4"']],
    steps: fill("locator('#guest')"),
    touches: ['guest'],
  },
  'checkbox-does-not-switch': {
    wants: 'failed',
    because: 'no-effect',
    before: input('Pets', 'type="checkbox" id="pets" is="pets"'),
    after: [['id="pets"', 'id="animals" onclick="return false"']],
    steps: click("locator('#pets')"),
    touches: ['pets'],
  },
  'dead-with-no-network': left('no-effect', "out.className = 'liked'", ''),
  'popup-is-gone': left('no-destination', "open('deck')", '', {
    steps: `const opened = page.waitForEvent('popup', { timeout: 1500 }).catch(() => {}); ${save} await opened;`,
  }),
  'another-download': left('other-destination', download('plan.csv'), download('plan.pdf'), {
    steps: `const begun = page.waitForEvent('download'); ${save} await begun;`,
    touches: ['save'],
  }),
  'no-longer-asks-first': left('not-shown', "confirm('Give up the cabin?')", ''),
};

const switched = (state) => `<label is="label">Sea view <input type="checkbox" is="box" ${state}></label>`;
const opens = (script) => `<h1>Deck</h1><button is="bowls" onclick="${script}">Bowls</button><div id="pane"></div>
  <script>console.error('Stars are blocked'); Promise.reject(new Error('No stars'))</script>`;
const asks = (script) => ({ '': `<button is="on" onclick="${script}">On</button>`, next: 'Next', other: 'Other' });
const folds = (script) => `<button is="all" onclick="${script}">Show all</button>
  <details id="fares"><summary>Fares</summary><a is="adult" href="#adult">Adult fare</a></details>`;
const showAll = click(byName('Show all')) + click(byName('Adult fare', 'link'));
const wipes = (script) => `<form onsubmit="return false">${input('Guest', 'id="guest" is="guest" required')}
  <label>Deck <select is="deck" onchange="${script}"><option>Upper<option>Lower</select></label><button is="send">Send</button></form>
  <script>document.forms[0].onsubmit = () => { document.body.append('Thanks'); return false }</script>`;
const offer = modal(`<h2>Spring sale</h2><button is="x" ${closes}>Close</button>`);
const offers = (script) =>
  `<button is="keep" onclick="${script}">Keep</button><button is="pay">Pay</button><template id="sale">${offer}</template>`;

export const CAUSES = {
  'earlier-click-is-the-cause': {
    wants: 'failed',
    because: 'element',
    before: opens("pane.innerHTML = '<div role=dialog><h2>Details</h2><p id=count>12</p></div>'"),
    after: opens(''),
    steps: `${click(byName('Bowls'))} await expect(page.locator('#count')).toBeVisible();`,
    touches: ['bowls'],
    says: /^locator-drift: The click on "Bowls" no longer brings up the dialog "Details"\.(?!.*[Ss]tars)/,
  },
  'switch-was-on-already': {
    wants: 'failed',
    because: 'already-switched',
    before: switched(''),
    after: switched('checked'),
    steps: `${click("getByRole('checkbox')")} await expect(page.getByRole('checkbox')).toBeChecked();`,
    touches: ['box'],
    says: /The click on "Sea view" found it already on/,
  },
  'address-never-comes': {
    wants: 'failed',
    because: 'other-destination',
    before: asks("location = 'next'"),
    after: asks("location = 'other'"),
    steps: `${click(byName('On'))} await page.waitForURL('**/next', { timeout: process.env.CHANGED ? 1000 : 0 });`,
    touches: ['on'],
    says: /now leads to \/address-never-comes\/other, where the green run had \/address-never-comes\/next/,
  },
  'response-never-comes': {
    wants: 'failed',
    because: 'sent-instead',
    after: asks("fetch('/api?op=AddTag')"),
    steps: `await Promise.all([page.waitForResponse(/NewTag/), page.getByText('On').click()]);`,
    touches: ['on'],
    says: /After the click on "On", the page sent .*GET \/api \(AddTag\)/,
  },
  'own-click-opens-another-fold': {
    wants: 'failed',
    because: 'element',
    before: folds('fares.open = true'),
    after: folds("this.after('Shown')"),
    steps: showAll,
    touches: ['all'],
  },
  'own-choice-wipes-a-field': {
    wants: 'failed',
    because: 'own-action-wiped',
    after: wipes("guest.value = ''"),
    steps: `${fill("getByLabel('Guest')")} await page.getByLabel('Deck').selectOption('Lower'); ${click(byName('Send'))}
  await expect(page.getByText('Thanks')).toBeVisible();`,
    touches: ['guest', 'deck', 'send'],
  },
  'own-click-brings-up-an-offer': {
    wants: 'failed',
    because: 'own-action-layer',
    before: offers(''),
    after: offers('this.after(sale.content)'),
    steps: click(byName('Keep')) + click(byName('Pay')),
    touches: ['keep'],
  },
  'offer-comes-back': {
    wants: 'failed',
    because: 'layer-returned',
    after: offers('') + offer,
    steps: `${click(byName('Keep'))} await page.reload(); ${click(byName('Pay'))}`,
    touches: ['x', 'keep'],
  },
  'one-request-for-each-row': {
    wants: 'failed',
    because: 'more-requests',
    before: "<p id=total></p><script>fetch('/api').then(() => total.append('Done'))</script>",
    after: `<p id=total aria-busy=true>Busy</p><script>(async () => {
      for (let row = 0; row < 60; row++) await fetch('/api?ms=50&row=' + row);
      total.textContent = 'Done' })()</script>`,
    steps: "await expect(page.locator('#total')).toHaveText('Done');",
  },
};
