import { booking } from './parts.js';

const renamed = { before: booking, after: [['id="book"', 'id="reserve"']] };
const healed = { ...renamed, wants: 'healed', patch: "locator('#reserve')" };
const passed = { ...renamed, wants: 'passed' };
const book = "page.locator('#book')";
const stale = `${book}.click({ timeout: process.env.CHANGED ? 900 : 0 })`;
const kept = `let failure; try { await ${stale}; } catch (error) { failure = error; }`;

const matcher = (body) => `const mine = expect.extend({ async toBeLabelled(locator, text, options) { ${body} } });`;
const caught = (assertion, rest = '') =>
  matcher(`let pass, result;
    try { await ${assertion}.toHaveText(text, options); pass = true; } catch (error) { result = error.matcherResult; pass = false; }
    ${rest}
    return { pass, message: () => String(result?.actual) };`);
const negating = caught('(this.isNot ? expect(locator).not : expect(locator))', 'if (this.isNot) pass = !pass;');

export const FAILS_LATER = {
  'thrown-after-cleaning-up': {
    ...healed,
    steps: `${kept} await page.title(); if (failure) throw failure;`,
    touches: ['book'],
  },
  'matcher-lets-it-through': {
    ...healed,
    steps: `${matcher("await expect(locator).toHaveText(text, { timeout: this.timeout }); return { pass: true, message: () => '' };")}
      await mine(${book}).toBeLabelled('Book now');`,
  },
  'matcher-as-documented': { ...healed, steps: `${negating} await mine(${book}).toBeLabelled('Book now');` },
  'matcher-after-an-await': {
    ...healed,
    steps: `${caught('expect(await page.title().then(() => locator))')} await mine(${book}).toBeLabelled('Book now');`,
  },
  'matcher-that-negates': { ...healed, steps: `${negating} await mine(${book}).not.toBeLabelled('Sold out');` },
};

export const NEVER_FAILS = {
  'error-is-wanted': { ...passed, steps: `${kept} if (process.env.CHANGED) expect(failure).toBeDefined();` },
  'matcher-under-not': {
    ...passed,
    steps: `${caught('expect(locator)')}
      if (process.env.CHANGED) await mine(${book}).not.toBeLabelled('Book now');
      else await mine(${book}).toBeLabelled('Book now');`,
  },
  'matcher-falls-back': {
    ...passed,
    steps: `${caught('expect(locator)', 'pass ||= await page.getByText(text).isVisible();')}
      await mine(${book}).toBeLabelled('Book now');`,
  },
};

const panels = `<h1>Harbour</h1>
<section id="north"><h2>North quay</h2><button class="moor" is="north">Moor</button><button>Leave</button></section>
<section id="south"><h2>South quay</h2><button class="moor" is="south">Moor</button><button>Leave</button></section>`;
const staleInner = { wants: 'healed', before: panels, after: [['class="moor"', 'class="berth"']], touches: ['south'] };
const staleOuter = { ...staleInner, after: [['id="south"', 'id="south-quay"']] };
const inline = "await page.locator('.moor').within(page.locator('#south')).click();";
const stored = `class Quay { moor = page.locator('.moor'); root = page.locator('#south'); button = this.moor.within(this.root); }
  await new Quay().button.first().click();`;
const snapshot = { ...staleOuter, touches: [], patch: "expect(page.locator('#south-quay'))" };

export const NESTED_AND_SNAPSHOTS = {
  'within-inner': { ...staleInner, steps: inline, patch: inline.replace('.moor', '.berth') },
  'within-outer': { ...staleOuter, steps: inline, patch: inline.replace('#south', '#south-quay') },
  'within-stored-inner': { ...staleInner, steps: stored, patch: stored.replace("'.moor", "'.berth") },
  'within-stored-outer': { ...staleOuter, steps: stored, patch: stored.replace('#south', '#south-quay') },
  'within-other-text': {
    wants: 'failed',
    because: 'element',
    before: panels,
    after: [['South quay', 'South pier']],
    steps: "await expect(page.getByText('South quay').within(page.locator('#south'))).toBeVisible();",
  },
  'aria-snapshot-inline': {
    ...snapshot,
    steps: `await expect(page.locator('#south')).toMatchAriaSnapshot('- heading "South quay"');`,
  },
  'aria-snapshot-in-a-file': {
    ...snapshot,
    steps: `const file = test.info().snapshotPath('quay.aria.yml', { kind: 'aria' });
      require('node:fs').mkdirSync(require('node:path').dirname(file), { recursive: true });
      require('node:fs').writeFileSync(file, '- heading "South quay"');
      await expect(page.locator('#south')).toMatchAriaSnapshot({ name: 'quay.aria.yml' });`,
  },
};
