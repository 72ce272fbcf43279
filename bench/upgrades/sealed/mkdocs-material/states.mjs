async function search(page) {
  await page.getByPlaceholder('Search').click();
  await page.waitForTimeout(1000);
  await page.keyboard.type('labels', { delay: 100 });
  await page.locator('.md-search-result__item').first().waitFor();
}

export const states = {
  home: {
    written: {
      logo: ['click', '.md-header-nav__button.md-logo', '.md-header .md-logo'],
      search: ['fill', 'input[aria-label="search"]', '.md-search__input'],
      repository: ['click', '.md-header-nav__source a', '.md-header__source a'],
      guide: ['click', 'label.md-nav__link[for="nav-2"]', '#__nav_2_label'],
      changelog: ['click', 'a[title="Changelog"]', '.md-nav__link[href="changes/"]'],
      edit: ['click', '.md-content__icon', '.md-content__button'],
      'mkdocs-link': ['click', 'internal:role=link[name="MkDocs"s]', null],
    },
  },
  guide: {
    path: '/install/',
    written: {
      tracking: ['click', '.md-nav__link[title="Tracking"]', '.md-nav__link[href="../tracking/"]'],
      next: ['click', '.md-footer-nav__link--next', '.md-footer__link--next'],
      previous: ['click', '.md-footer-nav a[rel=prev]', '.md-footer__link--prev'],
      'footer-links': ['to.have.count', '.md-footer-nav__link', '.md-footer__link'],
      copyright: ['to.contain.text', '.md-footer-copyright', '.md-copyright'],
    },
  },
  search: {
    reach: search,
    written: {
      result: ['click', '.md-search-result a[title="Installation"]', '.md-search-result__link[href$="/install/"]'],
      titles: ['allTextContents', '.md-search-result__title', '.md-search-result__article :is(h1, h2)'],
      clear: ['click', '.md-search__form > button', '.md-search__options button'],
    },
  },
};
