import { flaskAdmin } from '../../upgrades/open/flask-admin/index.mjs';
import { restoreDatabase, startWithDatabase } from '../with-database.mjs';

const list = '/admin/customer/';
const save = 'input[type=submit][value=Save]';

export const flaskAdminSuite = {
  name: 'flask-admin',
  start: (folder) => startWithDatabase(flaskAdmin, 'shop.sqlite3', folder),
  reset: restoreDatabase,
  otherPages: ['/admin/', '/admin/supplier/new/'],
  tests: {
    search: {
      path: list,
      steps: [
        { fill: 'input[name=search]', value: 'Okafor', hook: 'search-field' },
        { click: 'form button[type=submit]', text: 'Search', hook: 'search-button', sends: 'form' },
        { shows: 'table.model-list' },
        { click: 'tbody tr:first-child a[title="View Record"]', hook: 'view-customer', sends: 'link' },
      ],
    },
    create: {
      path: list,
      steps: [
        { click: 'a[title="Create New Record"]', hook: 'new-customer', sends: 'link' },
        { fill: '#first_name', value: 'Ines', hook: 'first-name' },
        { fill: '#last_name', value: 'Moreau', hook: 'last-name' },
        { click: '#newsletter', hook: 'newsletter-box', isBox: true },
        { click: save, hook: 'save-customer', sends: 'form' },
        { shows: '.navbar' },
      ],
    },
    edit: {
      path: list,
      steps: [
        { click: 'tbody tr:nth-child(2) a[title="Edit Record"]', hook: 'edit-customer', sends: 'link' },
        { fill: '#city', value: 'Porto', hook: 'city-field' },
        { click: 'input[name=_continue_editing]', hook: 'save-and-stay', sends: 'form' },
        { click: 'a.btn-danger', hook: 'cancel-edit', sends: 'link' },
      ],
    },
    delete: {
      path: list,
      steps: [
        { click: 'tbody tr:nth-child(3) button[title="Delete Record"]', hook: 'delete-customer', sends: 'form' },
        { shows: 'table.model-list' },
        { click: '.alert button.close', hook: 'close-notice' },
      ],
    },
    'delete several': {
      path: list,
      steps: [
        { click: 'tbody tr:first-child .action-checkbox', hook: 'select-row', isBox: true },
        { click: '.nav-tabs a.dropdown-toggle', text: 'With selected', hook: 'bulk-menu' },
        { click: '.nav-tabs .dropdown-item', text: 'Delete', hook: 'bulk-delete', sends: 'form' },
        { shows: '.alert' },
      ],
    },
    filter: {
      path: list,
      steps: [
        { click: '.nav-tabs a.dropdown-toggle', text: 'Add Filter', hook: 'filter-menu' },
        { click: '.field-filters a', text: 'City', hook: 'filter-by-city' },
        { fill: 'input.filter-val', value: 'Lima', hook: 'filter-value', hasNoWords: true },
        { click: '#filter_form button[type=submit]', hook: 'apply-filter', sends: 'form' },
      ],
    },
    'sort and export': {
      path: list,
      steps: [
        { click: 'th a', text: 'Last Name', hook: 'sort-by-name', sends: 'link' },
        { click: '.pagination a', text: '2', hook: 'second-page', sends: 'link' },
        { click: '.nav-tabs a[title=Export]', hook: 'export-list', sends: 'link' },
        { waits: 300 },
      ],
    },
    'add a product': {
      path: '/admin/',
      steps: [
        { click: '.navbar a.dropdown-toggle', hook: 'catalogue-menu' },
        { click: '.navbar .dropdown-item', text: 'Product', hook: 'products-link', sends: 'link' },
        { click: 'a[title="Create New Record"]', hook: 'new-product', sends: 'script' },
        { fill: '#title', value: 'Teapot', hook: 'product-title' },
        { click: '#discontinued', hook: 'discontinued-box', isBox: true },
        { click: save, hook: 'save-product', sends: 'form' },
      ],
    },
  },
};
