import { freeze } from '../corpus/libraries/freeze.mjs';
import { install } from './install.mjs';

/** Menus and dialogs place themselves from timers and transitions. */
const SETTLE_MS = 1200;
/** Each run has another port, and links that hold it would differ between the releases. */
const STABLE_ORIGIN = 'http://app.test';

/** Runs one release of an upgrade, and gives the frozen page of each state by its name. */
export async function capture(browser, upgrade, side) {
  const release = install(upgrade, side);
  const { origin, stop } = await upgrade.start(release);
  try {
    const pages = {};
    for (const [name, { path = '/', reach }] of Object.entries(upgrade.states)) {
      const context = await browser.newContext({ baseURL: origin, locale: 'en-US', timezoneId: 'UTC' });
      await context.route(
        (url) => url.origin !== origin,
        (route) => route.abort(),
      );
      await context.addInitScript(seedChance, release.isOld ? 1 : 2);
      const page = await context.newPage();
      await page.goto(path);
      await reach?.(page, release.isOld);
      await page.waitForTimeout(SETTLE_MS);
      await page.evaluate(inlineResources);
      await page.evaluate(writeDownState);
      pages[name] = (await freeze(page)).replaceAll(origin, STABLE_ORIGIN);
      await context.close();
    }
    return pages;
  } finally {
    await stop();
  }
}

/** Generated ids and tips of the day are then the same on every rebuild. */
function seedChance(seed) {
  let state = seed * 1_234_567;
  Math.random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Icons take their size from their font or image, so both go into the page with the style sheets. */
async function inlineResources() {
  const toDataUrl = async (url) => {
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) return 'data:,';
    const [reader, blob] = [new FileReader(), await response.blob()];
    await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(blob));
    return reader.result;
  };
  const replaceAll = async (text, pattern, replace) => {
    const replacements = await Promise.all([...text.matchAll(pattern)].map(replace));
    return text.replace(pattern, () => replacements.shift());
  };
  const readSheet = async (href) => {
    const response = await fetch(href).catch(() => undefined);
    const css = response?.ok ? await response.text() : '';
    const whole = await replaceAll(css, /@import (?:url\()?["']([^"']+)["']\)?;/g, ([, url]) =>
      readSheet(new URL(url, href)),
    );
    return replaceAll(whole, /url\(["']?([^"':)]+\.woff2?)(?:[?#][^"')]*)?["']?\)/g, async ([, url]) => {
      return `url("${await toDataUrl(new URL(url, href))}")`;
    });
  };
  for (const style of document.querySelectorAll('style')) {
    // A CSS-in-JS library adds its rules to the sheet, and leaves the element empty.
    if (!style.textContent)
      style.textContent = Array.from(style.sheet?.cssRules ?? [], (rule) => rule.cssText).join('');
  }
  for (const link of document.querySelectorAll('link[rel=stylesheet]')) {
    const textContent = await readSheet(link.href);
    link.replaceWith(Object.assign(document.createElement('style'), { textContent, media: link.media }));
  }
  for (const image of document.querySelectorAll('img[src]')) {
    const { width, height } = image;
    // The file name stays, since it is evidence of what an icon means.
    if (width && height && !image.style.width)
      Object.assign(image.style, { width: `${width}px`, height: `${height}px` });
  }
}

/** What was typed or chosen is in properties, which HTML does not carry. */
function writeDownState() {
  for (const element of document.querySelectorAll('noscript')) element.remove();
  for (const option of document.querySelectorAll('option')) option.toggleAttribute('selected', option.selected);
  for (const area of document.querySelectorAll('textarea')) area.textContent = area.value;
  for (const input of document.querySelectorAll('input')) {
    if (['checkbox', 'radio'].includes(input.type)) input.toggleAttribute('checked', input.checked);
    else if (input.value) input.setAttribute('value', input.value);
  }
}
