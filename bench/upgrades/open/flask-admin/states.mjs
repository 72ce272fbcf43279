import { byRole } from '../../../corpus/selectors.mjs';

export const states = {
  list: {
    path: '/admin/customer/?search=shop',
    written: {
      brand: ['click', 'a.brand', '.navbar-brand'],
      home: ['click', '.navbar-inner >> text=Home', 'a[href="/admin/"]'],
      search: ['fill', 'internal:role=searchbox', 'input[name=search][type=text]'],
      'clear-search': ['click', '.search-form a.clear', '.input-group-text a'],
      'with-selected': ['click', byRole('link', 'With selected'), 'a:text("With selected")'],
      'active-tab': ['to.have.text', '.nav-tabs li.active a', '.nav-tabs a.active'],
      rows: ['to.have.count', '#no-more-tables tbody tr', 'table.model-list tbody tr'],
      delete: ['click', 'tr:has-text("Ada.Lind") button[title="Delete record"]', 'tr:has-text("Ada.Lind") button'],
      edit: ['click', 'tr:has-text("Ada.Reyes") a:has(.icon-pencil)', 'tr:has-text("Ada.Reyes") a[title^=Edit]'],
      'next-page': ['click', '.pagination ul a:text-is(">")', '.page-link:text-is(">")'],
    },
  },
  menu: {
    path: '/admin/product/',
    reach: (page) => page.getByText('Catalogue').click(),
    written: {
      supplier: ['click', '.dropdown.open >> text=Supplier', '.dropdown-item:text("Supplier")'],
      entries: ['allTextContents', '.dropdown.open .dropdown-menu a', '.dropdown.show .dropdown-item'],
    },
  },
  edit: {
    path: '/admin/customer/edit/?id=2',
    written: {
      phone: ['fill', '.control-group:has-text("Phone") input', '#phone'],
      newsletter: ['check', '.controls input[type=checkbox]', '#newsletter'],
      save: ['click', '.controls .btn-primary', 'input[value=Save]'],
      cancel: ['click', byRole('link', 'Cancel'), 'a.btn-danger'],
    },
  },
  dialog: {
    path: '/admin/product/',
    reach: (page) => page.getByTitle('Create New Record').click(),
    written: {
      title: ['to.have.text', '.modal-header h3:has-text("Create")', '.modal-title'],
      close: ['click', '.modal.in button.close', '.modal-header .close'],
      stock: ['fill', byRole('textbox', 'Stock'), '#stock'],
      save: ['click', '.modal-body input[type=submit]', '.modal-footer input[type=submit]'],
    },
  },
};
