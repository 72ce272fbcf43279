import { byPlaceholder, byRole } from '../../../corpus/selectors.mjs';

export const states = {
  form: {
    path: '/#form',
    written: {
      submenu: ['click', '.el-submenu__title:has-text("Admin")', '.el-sub-menu__title:has-text("Admin")'],
      region: ['click', byPlaceholder('Choose a region'), '.el-select__wrapper'],
      day: ['fill', byRole('textbox', 'Pick a day'), '.el-date-editor input'],
      organiser: ['fill', '.el-form-item:has-text("Organiser") .el-input > input', '[data-key=owner]'],
      seats: ['fill', '.el-input-number input[type=text]', '.el-input-number input'],
      'more-seats': ['click', '.el-input-number .el-icon-plus', '.el-input-number__increase'],
      online: ['click', 'div[role=switch]', '[data-key=online]'],
      invoice: ['click', 'label[role=radio]:has-text("Invoice")', '[data-key=invoice]'],
      reset: ['click', '.el-form .el-button--default', '[data-key=reset]'],
    },
  },
  select: {
    path: '/#form',
    reach: (page) => page.click('.el-select'),
    written: { south: ['click', 'internal:role=listitem >> internal:has-text="South"i', '[data-key=South]'] },
  },
  table: {
    written: {
      'close-alert': ['click', '.el-alert__closebtn', '.el-alert__close-btn'],
      'close-tag': ['click', '.el-tag .el-icon-close', '.el-tag__close'],
      delete: ['click', 'tr:has-text("A-1042") .el-button--text:has-text("Delete")', '[data-key=deleteA-1042]'],
      'row-actions': ['to.have.count', '.el-table .el-button--text', '.el-table .el-button'],
      'current-page': ['to.have.text', '.el-pager li.active', '.el-pager li.is-active'],
      'page-size': ['click', '.el-pagination__sizes .el-input__inner', '.el-pagination__sizes .el-select__wrapper'],
    },
  },
  menu: {
    reach: (page) => page.getByText('More actions').click(),
    written: { print: ['click', '.el-dropdown-menu.el-popper >> text=Print', '[data-key=Print]'] },
  },
  dialog: {
    path: '/#dialog',
    written: {
      close: ['click', 'button[aria-label="Close"]', '.el-dialog__headerbtn'],
      save: ['click', '.el-dialog__wrapper .el-button--primary', '[data-key=save]'],
      dialog: ['to.be.visible', '.el-dialog[aria-label="Shipping address"]', '[role=dialog]'],
    },
  },
};
