import { byRole } from '../../../corpus/selectors.mjs';

export const states = {
  table: {
    written: {
      members: ['click', '.navbar-nav > li:has-text("Members") > a', '.nav-link:text("Members")'],
      heading: ['to.have.text', '.panel-heading', '.card-header'],
      'close-alert': ['click', '.alert button.close:not(.sr-only)', '.alert .btn-close'],
      'active-tab': ['to.have.text', '.nav-tabs li.active a', '.nav-tabs .active'],
      states: ['allTextContents', 'td .label', 'td .badge'],
      renew: ['click', 'tr:has-text("Beloved") .btn-default', '[data-key="renew Beloved"]'],
    },
  },
  menu: {
    reach: (page) => page.click('#reports'),
    written: {
      fines: ['click', byRole('menuitem', 'Fines'), '[data-key=Fines]'],
      entries: ['to.have.count', '.dropdown-menu > li', '.dropdown-item'],
    },
  },
  form: {
    path: '/#form',
    written: {
      postcode: ['fill', '.form-group:has-text("Postcode") input', '#postcode'],
      branch: ['selectOption', 'select.form-control', '#branch'],
      help: ['to.contain.text', '.help-block', '.form-text'],
      child: ['check', 'label:has-text("Child") input', '#minor'],
      register: ['click', '.panel-body .btn-primary', '[data-key=Register]'],
    },
  },
  dialog: {
    path: '/#dialog',
    written: {
      title: ['to.have.text', 'h4.modal-title', '.modal-title'],
      close: ['click', '.modal-header .close', '.modal-header .btn-close'],
      report: ['click', '.modal.in .btn-danger', '[data-key=Report]'],
    },
  },
};
