import { request } from '@playwright/test';
import { wagtail } from '../../upgrades/sealed/wagtail/index.mjs';
import { restoreDatabase, startWithDatabase } from '../with-database.mjs';

async function signIn(baseURL) {
  const client = await request.newContext({ baseURL });
  const page = await (await client.get('/admin/login/')).text();
  const [, csrfmiddlewaretoken] = /name="csrfmiddlewaretoken" value="(\w+)"/.exec(page);
  await client.post('/admin/login/', { form: { csrfmiddlewaretoken, username: 'editor', password: 'editor' } });
  const { cookies } = await client.storageState();
  await client.dispose();
  return { cookies };
}

const submit = 'main form button[type=submit]';

export const wagtailSuite = {
  name: 'wagtail',
  start: (folder) => startWithDatabase(wagtail, 'cms.sqlite3', folder, signIn),
  reset: restoreDatabase,
  otherPages: ['/admin/', '/admin/documents/'],
  tests: {
    'save a draft': {
      path: '/admin/pages/3/edit/',
      steps: [
        { fill: '#id_title', value: 'Sourdough', hook: 'page-title' },
        { click: '#tab-label-promote', hook: 'promote-tab' },
        { click: '#id_show_in_menus', hook: 'show-in-menus', isBox: true },
        { click: 'button.action-save', hook: 'save-draft', sends: 'form' },
        { shows: '#id_title', state: 'attached' },
      ],
    },
    'delete a page': {
      path: '/admin/pages/2/',
      steps: [
        { click: 'tbody tr:first-child .w-dropdown__toggle', hook: 'page-options' },
        { click: '.tippy-box a[href*="/delete/"]', hook: 'delete-page', sends: 'link' },
        { click: 'main form input[type=submit]', hook: 'confirm-delete', sends: 'form' },
      ],
    },
    'add a redirect': {
      path: '/admin/redirects/',
      steps: [
        { click: 'header a[href$="/redirects/add/"]', hook: 'add-redirect', sends: 'link' },
        { fill: '#id_old_path', value: '/loaves', hook: 'old-path' },
        { click: '#id_is_permanent', hook: 'is-permanent', isBox: true },
        { click: submit, hook: 'create-redirect', sends: 'form' },
        { shows: 'main' },
      ],
    },
    'choose a page': {
      path: '/admin/redirects/add/',
      steps: [
        { click: '.unchosen [data-chooser-action-choose]', hook: 'choose-page', sends: 'script' },
        { click: '.modal a.choose-page', text: 'Welcome', hook: 'welcome-page' },
        { waits: 300 },
      ],
    },
    'edit a user': {
      path: '/admin/users/',
      steps: [
        { type: '#id_q', value: 'bru', hook: 'user-search', isLive: true, sends: 'script' },
        { waits: 900 },
        { click: 'td a[href*="/users/edit/"]', text: 'Bruno', hook: 'bruno-link', sends: 'link' },
        { fill: '#id_last_name', value: 'Moreau', hook: 'last-name' },
        { click: '#id_is_active', hook: 'is-active', isBox: true },
        { click: submit, hook: 'save-user', sends: 'form' },
      ],
    },
    'open a report': {
      path: '/admin/',
      steps: [
        { click: '.sidebar-main-menu button', text: 'Reports', hook: 'reports-menu' },
        { click: 'a[href$="/reports/site-history/"]', hook: 'site-history', sends: 'link' },
        { shows: 'h1' },
      ],
    },
  },
};
