import fc from 'fast-check';
import { expect } from 'vitest';
import { picks, picksText } from '../../atest/harness/model-server.js';
import { button, question, test } from './setting.js';

const page = (body, options) => async () => ({ html: `<html><body>${body}</body></html>`, options });
const widePage = page('<h2>Draft</h2><button data-heal-ref="30">Keep</button>', [button(30, 'Keep')]);

test('asks three short questions, and accepts a pick that stands', async ({ server, runs }) => {
  const answer = await runs.step().chooseElement(question({ intent: 'Stores the draft' }));
  expect(answer).toEqual({
    ref: 11,
    reason: 'The model picked button "Keep", again in another order, and nothing else once it was left out.',
  });
  const subject = `click getByRole('button', { name: 'Save' })\nMeant: "Stores the draft"\nWas: button "Save"\n`;
  expect(server.questions.map(({ text }) => text.replace(subject, '').split('\n'))).toEqual([
    ['1. button "Cancel"', '2. button "Preview"', '3. button "Keep"', '4. button "Share"', '5. none'],
    ['1. none', '2. heading "Tides"', '3. img "Volcano"', '4. button "Keep"', '5. link "Bees"', '6. button "Cancel"'],
    ['1. button "Preview"', '2. none', '3. button "Share"', '4. img "Comet"', '5. link "Chess"'],
  ]);
});

const elements = (entries) => entries.filter(({ text }) => text !== 'none');
const BLIND = {
  'the first entry': (entries) => entries[0],
  'the last entry': (entries) => entries.at(-1),
  'the first element': (entries) => elements(entries)[0],
  'the last element': (entries) => elements(entries).at(-1),
  'the last but one': (entries) => entries.at(-2),
  'the middle': (entries) => entries[Math.floor(entries.length / 2)],
  ...Object.fromEntries([2, 3, 4, 5].map((number) => [`number ${number}`, (entries) => entries[number - 1]])),
};

test.for(Object.keys(BLIND))('a model that always picks %s gets nothing through', async (name, { server, runs }) => {
  server.answer = picks(BLIND[name]);
  for (const size of [0, 1, 2, 3, 4]) {
    for (const controls of [[], [button(20, 'Cancel')]]) {
      runs.next();
      const options = Array.from({ length: size }, (_, ref) => button(ref, `Option ${ref}`));
      const answer = await runs.step({ vision: true }).chooseElement(question({ options, controls, page: widePage }));
      expect(answer.ref).toBeUndefined();
      expect(server.requests.length).toBeGreaterThan(0);
      expect(runs.degraded()).toEqual([]);
    }
  }
});

test('a random picker seldom gets through, and is not asked for long', async ({ server, runs }) => {
  const dice = fc.sample(fc.noBias(fc.nat()), { seed: 1, numRuns: 1000 });
  server.answer = picks((entries) => entries[dice.pop() % entries.length]);
  let accepted = 0;
  for (let run = 0; run < 100; run++) {
    runs.next();
    if ((await runs.step().chooseElement(question())).ref !== undefined) accepted++;
  }
  // The odds are 3/5 × 1/6 × 1/5, which is 2%.
  expect(accepted).toBeLessThanOrEqual(5);

  runs.next();
  for (let step = 0; step < 60; step++) await runs.step().chooseElement(question());
  expect(runs.degraded()).toEqual([expect.stringContaining('kept giving picks that did not stand up')]);
});

test('a model that takes whatever is nearest is caught once its pick is left out', async ({ server, runs }) => {
  const liking = ['Preview', 'Share'];
  server.answer = picks((entries) => liking.flatMap((name) => entries.filter(({ text }) => text.includes(name)))[0]);
  expect(await runs.step().chooseElement(question())).toEqual({
    ref: undefined,
    reason: 'The model picked button "Preview", but picked button "Share" as well, once that was left out.',
  });
});

test('a model that picks a known rival gets no wider view', async ({ server, runs }) => {
  server.answer = picksText('Cancel');
  expect(await runs.step().chooseElement(question({ page: widePage }))).toEqual({
    ref: undefined,
    reason: 'The model picked button "Cancel", which is known not to be the target.',
  });
  expect(server.requests).toHaveLength(1);
});

test('a pick that reads the same as another option is refused', async ({ runs }) => {
  expect(await runs.step().chooseElement(question({ options: [button(1, 'Keep'), button(2, 'Keep')] }))).toEqual({
    ref: undefined,
    reason: 'The model picked button "Keep", but another element reads the same.',
  });
});

test('no decoy resembles what the locator asks for', async ({ server, runs }) => {
  await runs.step().chooseElement(question({ locator: "getByText('Bee hives')", controls: [] }));
  expect(server.transcript).toContain('Volcano');
  expect(server.transcript).not.toContain('Bees');
});

test('a rejected pick gets a retry that says why', async ({ server, runs }) => {
  server.answer = picks((entries) => entries.find(({ text }) => /Preview|Keep/.test(text)));
  const check = async (ref) => (ref === 10 ? 'it is disabled' : undefined);
  expect((await runs.step().chooseElement(question({ check }))).ref).toBe(11);
  expect(server.requests[1].text).toContain('\nNot button "Preview": it is disabled\n');
});

test('a second rejection is the end', async ({ server, runs }) => {
  server.answer = picks((entries) => entries[1]);
  const check = async () => 'it is behind the dialog';
  expect(await runs.step({ vision: true }).chooseElement(question({ check, page: widePage }))).toEqual({
    ref: undefined,
    reason: 'The model picked button "Keep", which was rejected: it is behind the dialog.',
  });
  expect(server.requests).toHaveLength(2);
});

test('when the list fails, the model gets one wider view', async ({ server, runs }) => {
  const answer = await runs.step().chooseElement(question({ options: [button(10, 'Preview')], page: widePage }));
  expect(answer.ref).toBe(30);
  expect(server.requests[1].text).toMatch(/\nh2\n "Draft"\n1\. button "Keep"\n2\. button "Preview"\n3\. none$/);
  expect(server.questions).toHaveLength(4);
});

test('with nothing to choose from, nothing is asked', async ({ server, runs }) => {
  expect((await runs.step().chooseElement(question({ options: [] }))).ref).toBeUndefined();
  expect(server.requests).toEqual([]);
});

test('a screenshot is sent only on request, with marks that match the numbers', async ({ server, runs }) => {
  let marked = [];
  const icons = question({
    options: [button(1, ''), button(2, '')],
    picture: async (marks) => {
      marked = marks;
      return { type: 'image/png', base64: 'iVBORw0KGgo=' };
    },
  });
  server.answer = picks((_, { pictures }) => (pictures.length ? marked.find(({ ref }) => ref === 2) : undefined));
  expect((await runs.step().chooseElement(icons)).ref).toBeUndefined();
  expect(server.transcript).not.toContain('image');

  expect((await runs.step({ vision: true }).chooseElement(icons)).ref).toBe(2);
  expect(server.questions.at(-1).pictures).toEqual(['data:image/png;base64,iVBORw0KGgo=']);
  expect(
    runs
      .calls()
      .slice(0, 5)
      .map(({ role }) => role),
  ).toEqual(['locator', 'locator', 'vision', 'vision', 'vision']);
});

test('a page that breaks under the question is no exception', async ({ runs }) => {
  const check = () => Promise.reject(new Error('Target closed'));
  expect((await runs.step().chooseElement(question({ check }))).ref).toBeUndefined();
  expect(runs.degraded()).toEqual(['The model could not be asked: Target closed']);
});
