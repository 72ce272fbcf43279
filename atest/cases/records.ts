import { click, fill, input } from './parts.js';

const healed = { wants: 'healed', says: /^locator-drift/ };
const log = (
  button,
) => `${input('Entry', `is="entry" onkeydown="if (event.key === 'Enter') add(this.value)"`)}<ul></ul><script>
const add = (text) => document.querySelector('ul').insertAdjacentHTML('beforeend', '<li><span>' + text + '</span> <button class="${button}" is="' + text.slice(-4) + '">Strike</button></li>');
</script>`;
const enter = (text) => `${fill("getByLabel('Entry')", text)} await page.keyboard.press('Enter');`;
const framed = (id) => ({
  '': '<h1>Pay</h1><button id="outer" is="outer">Confirm</button><iframe src="card"></iframe>',
  card: `<h1>Card</h1><button id="${id}" is="inner">Confirm</button>`,
});

const cards = (id, numbers) =>
  `<h1>Cards</h1><ul>${numbers.map((number, at) => `<li><span>${number}</span> <button id="${id}${at}" is="${number}">Remove</button></li>`).join('')}</ul>`;

const renamable = (id, then) =>
  `<h1>Trips</h1><span id="${id}" is="name" onclick="this.textContent = 'winter plan'; ${then}">untitled</span>`;

export const RECORDS = {
  purser: {
    ...healed,
    before: `<title>Office</title><h1>Office</h1>${input('User', 'is="user"')}<a id="add" href="/purser/#new" is="add">Add a guest</a>`,
    after: [
      ['id="add"', 'id="create"'],
      ['<h1>Office', '<h1>Back office'],
    ],
    steps: fill("getByLabel('User')", 'purser') + click("locator('#add')"),
    touches: ['user', 'add'],
    patch: '#create',
  },
  'nearest-record-has-the-earlier-text': {
    ...healed,
    before: renamable('name', "history.pushState(null, '', '/winter')"),
    after: renamable('heading', "history.pushState(null, '', 'winter')"),
    steps: `${click("locator('#name')")} await expect(page.locator('#name')).toHaveText('winter plan');`,
    touches: ['name'],
    patch: '#heading',
  },
  'typed-values-start-alike': {
    ...healed,
    before: log('strike'),
    after: log('cross-out'),
    steps: `${enter('Sighted a lighthouse to the east')} ${enter('Sighted a lighthouse to the west')}
      await page.getByRole('listitem').filter({ hasText: 'Sighted a lighthouse to the west' }).locator('.strike').click();`,
    touches: ['entry', 'west'],
    patch: '.cross-out',
  },
  'words-that-are-typed-later': {
    ...healed,
    before: `<h1>Chart</h1><button class="a" is="ports">Harbours</button><button class="b">Lights</button>${input('Find', 'is="find"')}`,
    after: `<h1>Chart</h1><div><button class="x">Lights</button><button class="y" is="ports">Harbours</button></div>${input('Find', 'is="find"')}`,
    steps: click("locator('.a')") + fill("getByLabel('Find')", 'Harbours'),
    touches: ['ports', 'find'],
    patch: 'page.',
  },
  'another-session-in-its-place': {
    wants: 'failed',
    because: 'element',
    before: '<h1>Talks</h1><div data-session="2207"><button>Withdraw</button></div>',
    after: [['2207', '2208']],
    steps: click(`locator('[data-session="2207"] button')`),
  },
  'code-that-the-page-shows': {
    ...healed,
    before: `<h1>Verify</h1><p>Your code is <b id="otp">482913</b></p>${input('Code', 'is="code"')}`,
    after: [
      ['id="otp"', 'id="one-time"'],
      ['482913', '105377'],
    ],
    steps: "await page.getByLabel('Code').fill(await page.locator('#otp').textContent());",
    touches: ['code'],
    patch: '#one-time',
  },
  'row-of-a-card': {
    ...healed,
    before: cards('drop-', ['4000 0000 0000 0002', '4000 0007 6000 0002', '4242 4242 4242 4242']),
    after: cards('cut', ['4000 0007 6000 0002', '4242 4242 4242 4242', '4000 0000 0000 0002']),
    steps: click("locator('#drop-1')"),
    touches: ['4000 0007 6000 0002'],
    patch: /^(?![\s\S]*(6000|#drop))/,
  },
  'row-of-a-card-that-is-gone': {
    wants: 'failed',
    because: 'element',
    before: cards('drop-', ['4242 4242 4242 4242', '4000 0007 6000 0002', '4000 0000 0000 0002']),
    after: cards('cut', ['4242 4242 4242 4242', '4000 0000 0000 0002']),
    steps: click("locator('#drop-1')"),
  },
  'one-of-several-test-id-attributes': {
    ...healed,
    use: { testIdAttribute: 'data-pw,qa' },
    before: '<h1>Fare</h1><p><b qa="sum" class="old" is="sum">$20</b> <b qa="tax">$2</b></p>',
    after: '<h1>Fare</h1><div><i qa="tax">$3</i> <i qa="sum" is="sum">$30</i></div>',
    steps: "await expect(page.locator('.old')).toHaveText(/\\$\\d0/);",
    patch: 'sum',
  },
  'locator-for-any-frame': {
    ...healed,
    before: framed('confirm'),
    after: framed('confirm-card'),
    steps: click("frameLocator().locator('#confirm')"),
    touches: ['inner'],
    patch: "frameLocator().locator('#confirm-card')",
  },
  'any-frame-and-the-element-is-gone': {
    wants: 'failed',
    because: 'element',
    before: framed('confirm'),
    after: { ...framed(''), card: '<h1>Card</h1>' },
    steps: click("frameLocator().locator('#confirm')"),
  },
  ...Object.fromEntries(
    Object.entries({
      name: 'Amara Okafor',
      greeting: 'Hi, Amara',
      email: 'amara@example.com',
      key: 'sk_live_4eC39HqLyjWDarjtT1zdp7dc',
    }).map(([what, text]) => [
      `no-locator-from-a-${what}`,
      {
        ...healed,
        before: `<h1>Desk</h1><header><button id="me" is="me">${text}</button><button>Help</button></header>`,
        after: [[' id="me"', '']],
        steps: click("locator('#me')"),
        touches: ['me'],
        patch: /^(?![\s\S]*(mara|sk_live|#me))/,
      },
    ]),
  ),
};
