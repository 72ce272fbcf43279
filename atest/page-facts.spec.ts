import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Recorder } from '../src/driver/recorder.js';
import { readSnapshot } from '../src/snapshot/read-snapshot.js';
import { SnapshotTree } from '../src/snapshot/snapshot-tree.js';

const PAGE = `<!doctype html><title>Plants</title>
<style>
  .sign { font-family: 'Acme Icons' }
  .tick::before { content: '\\e5ca' }
  .cross::before { content: '\\e5cd' }
  .for-readers { position: absolute; clip: rect(0 0 0 0) }
</style>
<h1>Plants</h1>
<table>
  <tr><th>Name</th><th>Care</th></tr>
  <tr><td>Fern</td><td><button id="bin"><span class="sign">delete</span></button><b id="word">delete</b></td></tr>
</table>
<p><i id="tick" class="tick"></i><i id="cross" class="cross"></i>
<p><span id="built"><img src="/leaf.3f9a1c7e.png"></span><span id="rebuilt"><img src="/leaf-BxT4k9aa.png"></span>
<p><span id="sprite"><svg width="9" height="9" fill="green"><use href="#leaf"/></svg></span>
<p><button id="pay" style="color: #fff; background: color(srgb 1 0 0)">Pay</button>
<p><input id="alerts" type="checkbox" class="for-readers"><label id="touched" for="alerts">Alerts</label>
<p><input id="plain" type="checkbox"><label for="plain">News</label>
<p><a id="home" href="/">Home</a> <a href="https://elsewhere.test/"><b id="away">Partner</b></a>
<div id="notes" contenteditable>my secret</div><textarea>my secret</textarea><input value="my secret">
<div><template shadowrootmode="open"><h2>Card</h2><button><slot></slot></button></template>Water</div>`;

let snapshot;
let looks;
const factsOf = (id) => readSnapshot(snapshot).elements.find(({ attrs }) => attrs.id === id);

test.beforeAll(async ({ browser }) => {
  const page = await browser.newPage();
  await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: PAGE }));
  await page.goto('http://plants.test/');
  const probes = readFileSync(new URL('../dist/page-probes.js', import.meta.url), 'utf8');
  await page.evaluate(`${probes}; void (globalThis.probes = exported)`);
  snapshot = JSON.parse(await page.evaluate(() => JSON.stringify(globalThis.probes.snapshot())));
  looks = await page.$$eval('body *:not(use)', (all) =>
    all.map((one) => globalThis.probes.look([one], { unless: '' })),
  );
  await page.close();
});

test('a live page and its snapshot give the same record of every element', () => {
  const tree = new SnapshotTree(snapshot);
  const recorder = new Recorder(0);
  expect(looks.length).toBeGreaterThan(30);
  for (const { ref, capture, fingerprint } of looks)
    expect(recorder.look(tree, [tree.elementOf(ref)], { unless: '' })).toMatchObject({ capture, fingerprint });
});

test("an icon font's ligature is an icon, and the same word in another font is text", () => {
  expect(factsOf('bin')).toMatchObject({ name: '', text: '', icon: 'delete', parts: ['picture'] });
  expect(factsOf('word')).toMatchObject({ text: 'delete', icon: '', before: 'Fern', parts: ['text'] });
});

test('glyphs, sprites and images have drawings, which a new build does not change', () => {
  const drawings = ['tick', 'cross', 'built', 'sprite'].map((id) => factsOf(id).drawing);
  expect(drawings).not.toContain(undefined);
  expect(drawings[0]).not.toBe(drawings[1]);
  expect(factsOf('rebuilt').drawing).toBe(factsOf('built').drawing);
});

test('colours are read from texts and pictures', () => {
  expect(factsOf('pay').colours).toEqual(['#ffffff', '#ff0000']);
  expect(factsOf('sprite').colours).toEqual(['#008000', '']);
});

test('a checkbox that is clipped away is touched at its label', () => {
  expect(factsOf('alerts').touchedAt).toBe(factsOf('touched').ref);
  expect(factsOf('plain').touchedAt).toBeUndefined();
});

test('a control knows its column, and a link whether it leaves the site', () => {
  expect(factsOf('bin').context.column).toBe('Care');
  expect([factsOf('home').leavesSite, factsOf('away').leavesSite]).toEqual([undefined, true]);
});

test('a snapshot holds nothing that a user has entered', () => {
  expect(JSON.stringify(snapshot)).not.toContain('my secret');
});
