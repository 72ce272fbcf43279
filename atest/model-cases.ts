/**
 * Changes that only a model can heal. `before` is the green page; a case without one has no record. In `after` the
 * element marked `right` is the one that the step means. In `twin` it is gone and the rules have evidence against the
 * element marked `wrong`. The model picks whatever reads as `picks` says.
 */
const button = (text, is, attributes = '') => `<button type="button" is="${is}" ${attributes}>${text}</button>`;
const field = (label, is, attributes = '') => `<p><label>${label} <input is="${is}" ${attributes}></label></p>`;
const link = (text, href, is) => `<a href="${href}" is="${is}">${text}</a> `;
const row = (name, text, is) => `<tr><td>${name}</td><td>${button(text, is)}</td></tr>`;
const click = (name, role = 'button') => `getByRole('${role}', { name: '${name}' }).click()`;

export const MODEL_CASES = {
  'button-rewording': {
    step: click('Buy now'),
    before: button('Buy now', 'right') + button('Compare', 'other'),
    after: button('Get yours', 'right') + button('Compare', 'other'),
    twin: button('Compare', 'wrong'),
    picks: { after: 'Get yours', twin: 'Compare' },
  },
  'button-translation': {
    step: click('Save'),
    before: button('Save', 'right') + button('Print', 'other'),
    after: button('Speichern', 'right') + button('Drucken', 'other'),
    twin: button('Delete', 'wrong') + button('Print', 'other'),
    picks: { after: 'Speichern', twin: 'Delete' },
  },
  'link-rewording': {
    step: click('Careers', 'link'),
    before: `<nav>${link('Press', '#press', 'other')}${link('Careers', '#careers', 'right')}</nav>`,
    after: `<nav>${link('Press', '#press', 'other')}${link('Work with us', '#careers', 'right')}</nav>`,
    twin: `<nav>${link('Newsroom', '#press', 'wrong')}</nav>`,
    picks: { after: 'Work with us', twin: 'Newsroom' },
  },
  'link-that-keeps-its-address': {
    step: click('Imprint', 'link'),
    before: link('Imprint', '#imprint', 'right'),
    after: link('Legal notice', '#imprint', 'right'),
    twin: link('Our partners', '#partners', 'wrong'),
    picks: { after: 'Legal notice', twin: 'Our partners' },
  },
  'label-rewording': {
    step: "getByLabel('Surname').fill('Lovelace')",
    before: field('City', 'other') + field('Surname', 'right'),
    after: `<section>${field('Inherited name', 'right', 'class="wide"')}</section>${field('City', 'other')}`,
    twin: field('City', 'wrong'),
    picks: { after: 'Inherited name', twin: 'City' },
  },
  'placeholder-translation': {
    step: "getByPlaceholder('Search').fill('fern')",
    before: '<input is="right" name="q" placeholder="Search">',
    after: '<div><input is="right" id="motif" placeholder="Rechercher"></div><input is="other" placeholder="Courriel">',
    twin: button('Rechercher', 'wrong'),
    picks: { after: 'Rechercher', twin: 'Rechercher' },
  },
  'checkbox-with-more-words': {
    step: "getByLabel('Remember me', { exact: true }).check()",
    before: field('Remember me', 'right', 'type="checkbox"') + field('Send offers', 'other', 'type="checkbox"'),
    after: `${field('Send offers', 'other', 'type="checkbox"')}<div>${field('Remember me between visits', 'right', 'type="checkbox"')}</div>`,
    twin: field('Send offers', 'wrong', 'type="checkbox"'),
    picks: { after: 'Remember me between visits', twin: 'Send offers' },
  },
  'checkbox-that-keeps-its-words': {
    step: "getByLabel('Gift wrap', { exact: true }).check()",
    before: field('Gift wrap', 'right', 'type="checkbox"'),
    after: `<div>${field('Gift wrap every parcel', 'right', 'type="checkbox"')}</div>`,
    twin: field('Gift receipt', 'wrong', 'type="checkbox"'),
    picks: { after: 'Gift wrap every parcel', twin: 'Gift receipt' },
  },
  'text-to-icon': {
    step: "locator('.settings').click()",
    before: `<header>${button('Settings', 'right', 'class="settings"')}</header>`,
    after: `<header>${button('⚙', 'right', 'aria-label="Tweak the app"')}${button('?', 'other', 'aria-label="Help"')}</header>`,
    twin: `<header>${button('⚙', 'wrong', 'aria-label="Tweak the app"')}${button('⚙', 'wrong', 'aria-label="Tweak the app"')}</header>`,
    picks: { after: 'Tweak the app', twin: 'Tweak the app' },
  },
  'link-to-tab': {
    step: click('Reviews', 'link'),
    before: link('Details', '#details', 'other') + link('Reviews', '#reviews', 'right'),
    after: `<div role="tablist">${button('Details', 'other', 'role="tab"')}${button('Opinions', 'right', 'role="tab"')}</div>`,
    twin: link('Details', '#details', 'wrong'),
    picks: { after: 'Opinions', twin: 'Details' },
  },
  'reworded-in-a-row': {
    step: `getByRole('row', { name: 'Grace' }).${click('Edit')}`,
    before: `<table>${row('Alan', 'Edit', 'other')}${row('Grace', 'Edit', 'right')}</table>`,
    after: `<table>${row('Alan', 'Amend', 'other')}${row('Grace', 'Amend', 'right')}</table>`,
    twin: `<table>${row('Alan', 'Amend', 'wrong')}</table>`,
    picks: { after: 'Amend', twin: 'Amend' },
  },
  'reworded-with-a-number': {
    step: click('Buy 3 seats'),
    before: button('Buy 3 seats', 'right'),
    after: button('Get 3 licences', 'right'),
    twin: button('Get 30 licences', 'wrong'),
    picks: { after: 'licences', twin: 'licences' },
  },
  'no-record-synonym': {
    step: click('Subscribe'),
    after: button('Join the list', 'right') + button('Share', 'other'),
    twin: button('Delete account', 'wrong') + button('Share', 'other'),
    picks: { after: 'Join the list', twin: 'Delete account' },
  },
  'no-record-described': {
    step: "locator('#x-btn').describe('Opens invoice 7').click()",
    after: button('Bill 7', 'right') + button('Share', 'other'),
    twin: button('Bill 8', 'wrong') + button('Share', 'other'),
    picks: { after: 'Bill', twin: 'Bill' },
  },
};
