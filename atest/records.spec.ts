import { readdirSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { unpack } from '../src/memory/pack.js';
import { expect, test } from './harness/fixtures.js';

const respond = (status, html) => (_, response) =>
  response.writeHead(status, { 'content-type': 'text/html' }).end(html);

test('a step that passes on an error page leaves the good record, and error pages never heal', {
  tag: '@long',
}, async ({ project, site }) => {
  project.configure({ use: { actionTimeout: 2000 } });
  project.spec(`test('a', async ({ page }) => { await page.goto('/'); await page.locator('#home').click(); });`);
  const run = async (page) => {
    site.pages['/'] = page;
    return (await project.run()).tests.a;
  };
  await run('<h1>Fleet</h1><button id="home">Home</button>');
  expect(await run(respond(500, '<h1>Sorry</h1><button id="home">Start again</button>'))).toMatchObject({
    passed: true,
  });
  expect(await run(respond(500, '<h1>Sorry</h1><button id="start">Start again</button>'))).toMatchObject({
    passed: false,
    diagnoses: [expect.stringContaining('HTTP 500')],
  });
  expect(await run('<h1>Fleet</h1><button id="start">Home</button>')).toMatchObject({
    passed: true,
    healed: [expect.any(String)],
  });
});

test('under locateOnlyVisible the record is of the visible element', async ({ project, site }) => {
  project.configure({ use: { locateOnlyVisible: true } });
  project.spec(`test('a', async ({ page }) => { await page.goto('/'); await page.locator('.act').first().click(); });`);
  const page = (name, hidden) =>
    `<h1>Account</h1><button class="${name}" is="close" ${hidden}>Close account</button><button class="${name}" is="save">Save</button>`;
  site.pages['/'] = page('act', 'hidden');
  await project.run();
  site.pages['/'] = page('cta', '');
  expect((await project.run()).tests.a.healed).toHaveLength(1);
  expect(site.touched()).toEqual(['save', 'save']);
});

test('no typed value or token is stored, however it was typed and however the page echoes it', async ({
  project,
  site,
}) => {
  project.configure({ use: { heal: { savePages: true, pictures: 'always' } } });
  project.spec(`test('a', async ({ page }) => {
    await page.goto(process.env.LINK);
    const code = await page.locator('#code').textContent();
    await page.locator('#show').click();
    await page.getByLabel('Code').fill(code);
    await (await page.$('#card')).fill(process.env.CARD);
    await page.getByLabel('Phrase').focus();
    await page.keyboard.type(process.env.PHRASE);
    await page.locator('#send').click();
    await page.locator('#done').click();
  });`);
  const page = (
    show,
    done,
  ) => `<h1>Vault</h1><p>Key: ghp_R4nd0mT0k3nF0rTh3V4ult99</p><p><b id="code">owl-7731-fern</b> <button id="${show}">Show</button></p>
    <label>Code <input></label><label>Card <input id="card"></label><label>Phrase <input id="phrase"></label>
    <button id="send" onclick="echo()">Send</button><div id="out"></div><script>const echo = () => out.innerHTML =
      '<form action="/find/' + encodeURIComponent(phrase.value) + '" onsubmit="return false" data-session="s3ss10n"><h2>' + phrase.value.toUpperCase() + '</h2><p>' +
      card.value.replace(/.{4}/g, '$& ') + '</p><button id="${done}" title="' + phrase.value.replace('&', '&amp;amp;') + '">Done</button></form>'</script>`;
  const env = { LINK: '/reset/Zk3_q9X-w7Lp2-Vb8_Tn4', CARD: '4000056655665556', PHRASE: 'marmot & quince' };
  for (const html of [page('show', 'done'), page('reveal', 'finish')]) {
    site.pages[env.LINK] = html;
    expect((await project.run({ env })).tests.a.passed).toBe(true);
  }
  const { findings, healed } = project.summary();
  const memory = new Sqlite(project.path('.heal/memory.sqlite'), { readonly: true });
  const rows = memory
    .prepare('SELECT selector, page, body FROM records UNION ALL SELECT selector, page, body FROM heals')
    .all();
  memory.close();
  const stored = [
    ...rows.map(({ selector, page, body }) => `${selector} ${page} ${unpack(body)}`),
    ...readdirSync(project.path('heal-report')).map((file) =>
      readFileSync(project.path(`heal-report/${file}`), 'utf8'),
    ),
  ].join('\n');
  expect([healed, findings.length, stored.includes('Vault')]).toEqual([2, 2, true]);
  expect(
    stored
      .replace(/"base64":"[^"]*"|base64,[^"]*/g, '')
      .match(/.{0,80}(owl-7731|0566 ?5566|marmot|quince|R4nd0m|q9X|s3ss10n)/gi),
  ).toBeNull();
  // The first picture was taken while the code was not yet known to be typed.
  const log = project
    .read('heal-report/events.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(log.filter(({ type }) => type === 'finding').map(({ finding }) => 'picture' in finding)).toEqual([
    false,
    true,
  ]);
});
