import { byRole } from '../../../corpus/selectors.mjs';

export const states = {
  table: {
    written: {
      title: ['to.have.text', '.v-toolbar__title', '.v-toolbar-title'],
      drawer: ['click', '.v-app-bar__nav-icon', '[data-key=drawer]'],
      billing: ['click', '.v-list-item__title:text("Billing")', '[data-key=Billing]'],
      'close-alert': ['click', '.v-alert__dismissible', '.v-alert__close button'],
      'active-tab': ['to.have.text', '.v-tab--active', '[data-key=admitted]'],
      'sort-age': ['click', byRole('columnheader', 'Age: Not sorted'), 'th:has-text("Age")'],
      'select-row': ['click', 'tr:has-text("Jon Berg") .v-simple-checkbox', 'tr:has-text("Jon Berg") input'],
      rows: ['to.have.count', '.v-data-table__wrapper tbody tr', 'tbody tr'],
      'next-page': ['click', '.v-data-footer__icons-after button', '.v-pagination__next button'],
      transfers: ['click', '.v-expansion-panel-header:has-text("Transfers")', '[data-key=Transfers]'],
    },
  },
  menu: {
    reach: (page) => page.getByText('Account').click(),
    written: { 'sign-out': ['click', byRole('menuitem', 'Sign out'), '[data-key="Sign out"]'] },
  },
  form: {
    path: '/#form',
    written: {
      email: ['fill', '.v-text-field__slot:has-text("E-mail") input', '.v-input:has-text("E-mail") input'],
      error: ['to.have.text', '.error--text .v-messages__message', '.v-messages__message'],
      ward: ['click', byRole('button', 'Ward'), '.v-select .v-field'],
      reminder: ['to.be.checked', byRole('switch', 'Send a reminder'), '.v-switch input'],
      book: ['click', 'button.primary', '[data-key=book]'],
    },
  },
  select: {
    path: '/#form',
    reach: (page) => page.click('.v-select'),
    written: {
      surgery: ['click', '.menuable__content__active >> text=Surgery', '[role=option]:has-text("Surgery")'],
      options: ['allTextContents', '.v-select-list .v-list-item', '[role=option]'],
    },
  },
  dialog: {
    path: '/#dialog',
    written: {
      title: ['to.have.text', '.v-dialog .v-card__title', '.v-card-title'],
      discharge: ['click', `.v-dialog--active >> ${byRole('button', 'Discharge')}`, '[data-key=discharge]'],
    },
  },
};
