/** The page as it stands, as HTML that looks the same with no script and no request. */
export function freeze(page) {
  return page.evaluate(async () => {
    const copy = document.documentElement.cloneNode(true);
    for (const script of copy.querySelectorAll('script')) script.remove();
    for (const link of copy.querySelectorAll('link[rel=stylesheet]')) {
      const textContent = await (await fetch(link.href)).text();
      link.replaceWith(Object.assign(document.createElement('style'), { textContent }));
    }
    // An opening animation would play again on every load, and the matcher would see its first frame.
    const textContent = '*, ::before, ::after { animation-duration: 0s !important; transition: none !important }';
    copy.querySelector('head').append(Object.assign(document.createElement('style'), { textContent }));
    return `<!doctype html>\n${copy.outerHTML}`;
  });
}
