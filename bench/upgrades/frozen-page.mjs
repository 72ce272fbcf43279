/** The attribute with which this benchmark's own apps mark an element as the same on both releases. */
export const MARKER = 'data-key';

/** A tab like those of `corpus run`: no script runs, and no request leaves. */
export async function openTab(browser) {
  const context = await browser.newContext({ javaScriptEnabled: false });
  await context.route('**/*', (route) => route.abort());
  return context.newPage();
}

export const removeMarkers = (page) =>
  page.evaluate((marker) => {
    for (const element of document.querySelectorAll(`[${marker}]`)) element.removeAttribute(marker);
  }, MARKER);
