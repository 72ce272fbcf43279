import { byLabel, byPlaceholder, byRole } from '../../../corpus/selectors.mjs';

async function signIn(page) {
  await page.fill('#id_username', 'editor');
  await page.fill('#id_password', 'editor');
  await page.press('#id_password', 'Enter');
  await page.waitForURL(({ pathname }) => !pathname.includes('login'));
}

export const states = {
  'sign-in': {
    path: '/admin/login/',
    written: {
      forgotten: ['click', 'text=Forgotten it?', 'a.reset-password'],
      submit: ['click', 'li.submit button', 'button[type=submit]'],
    },
  },
  dashboard: {
    path: '/admin/',
    reach: signIn,
    written: {
      logo: ['click', 'a.logo', 'a.sidebar-wagtail-branding'],
      search: ['fill', '.nav-search input', '#menu-search-q'],
      reports: [
        'click',
        '.nav-main > ul > li > a:has-text("Reports")',
        'button.sidebar-menu-item__link:has-text("Reports")',
      ],
      images: ['click', '.nav-main >> text=Images', '.sidebar-main-menu a[href="/admin/images/"]'],
      summary: ['to.have.count', '.stats li', '.w-summary__list li'],
    },
  },
  pages: {
    path: '/admin/pages/2/',
    reach: signIn,
    written: {
      'view-live': ['click', byRole('link', "View live version of 'Welcome"), 'a.page-status-tag'],
      'sort-title': ['click', '.table-headers .title a', 'th.title a[href*="ordering=title"]'],
      status: ['to.contain.text', 'tr:has-text("Locations") .status-tag', 'tr:has-text("Locations") .w-status'],
    },
  },
  'edit-page': {
    path: '/admin/pages/3/edit/',
    reach: signIn,
    written: {
      promote: ['click', '.tab-nav a[href="#tab-promote"]', '#tab-label-promote'],
      'settings-tab': ['click', byRole('tab', 'Settings'), null],
      preview: ['click', 'button.action-preview', '[aria-label="Toggle preview"]'],
      'more-actions': ['click', '.actions .dropdown-toggle', '.w-dropdown-button .w-dropdown__toggle'],
    },
  },
  users: {
    path: '/admin/users/',
    reach: signIn,
    written: {
      search: ['fill', byPlaceholder('Search users'), '#id_q'],
      add: ['click', '.actionbutton a', 'a.w-header-button'],
      user: ['click', '#user-results >> text=Bruno Lind', 'a[href="/admin/users/edit/2/"]:has-text("Bruno")'],
    },
  },
  'add-site': {
    path: '/admin/sites/new/',
    reach: signIn,
    written: {
      hostname: ['fill', byLabel('Hostname:'), '#id_hostname'],
      'root-page': ['click', '.unchosen .action-choose', '.unchosen button'],
      save: ['click', byRole('button', 'Save'), '.footer button[type=submit]'],
    },
  },
};
