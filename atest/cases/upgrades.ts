import { byName, click, fill } from './parts.js';

const rows = (cell) =>
  `<h1>Crew</h1><table>${['Ines', 'Olu'].map((name) => `<tr><td>${name}</td><td>${cell(name)}</td></tr>`).join('')}</table>`;
const edit = (name, look = 'edit') => `<button class="${look}" is="edit ${name}">Edit</button>`;
const editOlu = click(`getByRole('row', { name: 'Olu' }).locator('.edit')`);
const onHover = (look) => `<style>tr:not(:hover) .${look} { display: none }</style>${rows((name) => edit(name, look))}`;

const bar = (html) => `<h1>Report</h1><div><button is="print">Print</button>${html}</div><p>Signed by the mate</p>`;
const SHARE = '<button is="share">Share</button>';
const menu = (name, items) => `<button aria-haspopup="menu" is="${name}"
  onclick="document.body.insertAdjacentHTML('beforeend', this.nextElementSibling.innerHTML)">${name}</button>
<template><div role="menu">${items.map((item) => `<p role="menuitem" is="${item.toLowerCase()}">${item}</p>`).join('')}</div></template>`;

const items = (item) =>
  `<h1>Options</h1>${['Meals', 'Cabin'].map((name) => `<x-item style="display: block">${item(name)}</x-item>`).join('')}`;
const editor = (title) => ({
  '': `<h1>Log</h1><iframe title="${title}" src="frame"></iframe>`,
  frame: '<body id="text" contenteditable is="text"><p>Fair winds</p></body>',
});
const saved = (more) => `<h1>Trip</h1><p role="status" class="note">Trip saved</p>${more}`;

const picker = (input, over = '') =>
  `<h1>Route</h1><div class="picker" is="picker" style="position: relative; width: 200px">${input}${over}</div>`;
const over = (style = '') => `<span style="position: absolute; inset: 0; ${style}">Pick a port</span>`;
const PROMPTED = '<input role="combobox" placeholder="Pick a port" style="width: 190px">';
const BARE = '<input role="combobox" style="width: 190px">';
const titled = (markup) => `<div>${markup}</div><script>
function retitle(title) { title.textContent = document.title = 'Budget'; title.replaceWith(title.cloneNode(true)); history.replaceState(null, '', 'budget'); }</script>`;

export const UPGRADES = {
  'input-under-its-own-placeholder': {
    wants: 'healed',
    before: picker(PROMPTED),
    after: picker(BARE, over()),
    steps: click(`getByRole('combobox')`),
    testTimeout: 2500,
    touches: ['picker'],
    patch: '.picker',
  },
  'placeholder-drawn-over-its-input': {
    wants: 'healed',
    before: picker(PROMPTED),
    after: picker(BARE, over()),
    steps: click(`getByPlaceholder('Pick a port')`),
    touches: ['picker'],
    patch: /picker|getByText/,
  },
  'input-under-a-mask': {
    wants: 'failed',
    because: 'unknown-layer',
    before: picker(PROMPTED),
    after: picker(BARE, over('background: white')),
    steps: click(`getByRole('combobox')`),
  },
  'click-aimed-beside-the-placeholder': {
    wants: 'passed',
    before: picker(PROMPTED),
    after: picker(BARE, over('left: 40px')),
    steps: `await page.getByRole('combobox').click({ position: { x: 5, y: 5 } });`,
    touches: ['picker'],
  },
  'healed-and-then-retitled': {
    wants: 'healed',
    before: titled('<span id="doc-name" is="name" onclick="retitle(this)">Draft</span><div><h3>Notes</h3></div>'),
    after: titled(
      '<div id="top"><h3 is="name" onclick="retitle(this)">Draft</h3><button>Star</button></div><div><h3>Notes</h3></div>',
    ),
    steps: `const name = page.locator('#doc-name');
  await name.click();
  await page.waitForURL(/budget/);
  await expect(name).toHaveText('Budget');`,
    touches: ['name'],
    patch: "page.locator('#top h3')",
  },
  'healed-and-then-no-longer-active': {
    wants: 'failed',
    because: 'element',
    before: '<h1>Log</h1><button class="tab active" is="tab">Today</button>',
    after: `<h1>Log</h1><button class="pill active" is="tab" onclick="this.className = 'pill'">Today</button>`,
    steps: `const tab = page.locator('.tab.active');
  await tab.click();
  await expect(tab).toBeVisible();`,
    touches: ['tab'],
  },
  'shows-only-on-hover': {
    wants: 'failed',
    because: 'needs-a-step',
    before: rows(edit),
    after: onHover('edit'),
    steps: editOlu,
    says: /^viewport: .*may show only on hover/,
  },
  'moved-into-a-new-menu': {
    wants: 'failed',
    because: 'element',
    before: bar(SHARE),
    after: bar(menu('More', ['Share', 'Archive'])),
    steps: click(byName('Share')),
    says: /^locator-drift: The Share button under "Report" may have moved into the new menu "More".*repair/,
  },
  'old-menu-stays-shut': {
    wants: 'failed',
    because: 'element',
    before: bar(SHARE + menu('More', ['Archive'])),
    after: bar(menu('More', ['Share', 'Archive'])),
    steps: click(byName('Share')),
  },
  'label-moved-into-its-control': {
    wants: 'healed',
    before: items((name) => `<x-label>${name}</x-label> <button is="${name}">Choose</button>`),
    after: items(
      (name) => `<span class="for-${name.toLowerCase()}">${name}</span> <button is="${name}">Choose</button>`,
    ),
    steps: `const item = (name) => page.locator('x-item').filter({ has: page.locator('x-label', { hasText: name }) });
  for (const name of ['Cabin', 'Meals']) await item(name).getByRole('button').click();`,
    touches: ['Cabin', 'Meals'],
    patch: /hasText: name/,
  },
  'label-is-now-there-twice': {
    wants: 'healed',
    before: items((name) => `<x-label>${name}</x-label> <button is="${name}">Choose</button>`),
    after: items((name) => `${`<span>${name}</span>`.repeat(2)} <button is="${name}">Choose</button>`),
    steps: click(`locator('x-item', { has: page.locator('x-label', { hasText: 'Cabin' }) }).getByRole('button')`),
    touches: ['Cabin'],
    patch: /hasText: 'Cabin'/,
  },
  'frame-of-an-editor-renamed': {
    wants: 'healed',
    before: editor('Editor. Press F9 for help'),
    after: editor('Editor'),
    steps: fill(`frameLocator('[title^="Editor. Press"]').locator('#text')`),
    touches: ['text'],
    patch: '[title^="Editor"]',
  },
  'edit-says-no-less': {
    wants: 'healed',
    before: '<h1>Account</h1><button class="btn btn-login" is="enter">Sign in</button>',
    after: [[' btn-login', '']],
    steps: click(`locator('.btn-login')`),
    touches: ['enter'],
    patch: "getByRole('button', { name: 'Sign in' })",
  },
  'edit-takes-no-variant': {
    wants: 'healed',
    before:
      '<h1>Route</h1><div class="combo"><div class="combo-box" is="port">Bergen</div></div><p>Signed by the mate</p>',
    after: '<h1>Route</h1><div class="combo combo-sm" is="port">Bergen</div><p>Signed by the mate</p>',
    steps: click(`locator('.combo-box')`),
    touches: ['port'],
    patch: "locator('.combo')",
  },
  'empty-live-region-beside-it': {
    wants: 'healed',
    before: saved(''),
    after: saved('<p role="status" style="height: 20px"></p>'),
    steps: `await expect(page.getByRole('status')).toHaveText('Trip saved', { timeout: 1500 });`,
    patch: /note|hasText/,
  },
};
