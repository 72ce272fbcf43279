import { expect, test } from 'vitest';
import { baselineOf, judge, runOf } from './runs.js';

const save = (more) => ({ name: 'Save', ...more });
const sends = (...requests) => save({ sends: requests });
const shows = (page, more) => save({ page, ...more });
const lines = (...added) => ['Orders', 'Total 40', ...added];
const notice = (text, more) => shows({ notices: [text], lines: lines(text.text ?? text) }, more);
const dialog = (title, ...body) => shows({ dialogs: [title], lines: lines(title, ...body) });
const leadsTo = (address, heading = 'Orders') =>
  shows({ address, headings: [heading], lines: [heading] }, { isNewDocument: true });
const put = (body, status) => sends({ line: 'PUT /api/orders/7', body, status });
const graphql = (query) => sends({ line: 'POST /graphql', body: { query } });
const thrown = (message) => save({ events: [{ type: 'error', message }] });
const asksFor = (path) => save({ sends: [{ line: `GET ${path}`, type: 'document' }], isUnseen: true });
const switched = (isOn) => shows({ switches: { 0: isOn } }, { target: { isOn: false } });
const typed = { name: 'Name', isClick: false, target: { field: 'fullName' } };

const SAME = {
  'a version prefix, another id and a query': [put(), sends('PUT /shop/api/v2/orders/A81f?lang=en')],
  'a route in place of a document that the green run did not wait for': [asksFor('/list'), leadsTo('/list')],
  'a debounced write that a slower run sends twice': [
    sends({ line: 'PUT /api/prefs', after: 300 }),
    sends('PUT /api/prefs', { line: 'PUT /api/prefs', after: 300 }),
  ],
  'a switch that is built anew': [switched(true), save({ target: { isOn: false } })],
  'more reads': [put(), sends('PUT /api/orders/7', 'GET /api/stock')],
  'one of three reads rebuilt': [
    sends('GET /api/stock', 'GET /api/tides', 'GET /api/crew'),
    save({ sends: ['GET /api/stock', 'GET /api/tides', 'GET /api/hands'], mutation: 'reaction' }),
  ],
  'a toast that is a dialog around its notice, with another title': [
    shows({ dialogs: ['Saved'], notices: ['Saved The order has been stored'], lines: lines('Saved') }),
    shows({ dialogs: ['Ready'], notices: ['Ready The order has been stored'], lines: lines('Ready') }),
  ],
  'a read that the test has made before': [
    [{}, sends('GET /api/stock')],
    [{ sends: ['GET /api/stock'] }, save({ mutation: 'reaction' })],
  ],
  'another read by GraphQL beside the mutation': [
    graphql('mutation Pay { pay }'),
    sends(
      ...['mutation Pay { pay }', 'query Stock { stock }'].map((query) => ({ line: 'POST /graphql', body: { query } })),
    ),
  ],
  'an added field': [put({ name: 'a' }), put({ name: 'b', note: 'c' })],
  'a respelt field': [put({ first_name: 'a' }), put({ firstName: 'a' })],
  'a field that was renamed with its control': [
    [typed, put({ name: 'a' })],
    [typed, put({ fullName: 'a' })],
  ],
  'a debounced write that comes an action early': [
    [typed, sends('PUT /draft')],
    [{ ...typed, sends: ['PUT /draft'] }, save()],
  ],
  'a write that came only while we held the test up': [
    save({ ms: 50 }),
    save({ sends: [{ line: 'PUT /draft', after: 400 }], heldUp: 500 }),
  ],
  'a poll that began as the page loaded': [
    [{ isLoad: true }, save()],
    [{ isLoad: true, sends: ['POST /ping'] }, sends('POST /ping')],
  ],
  'a notice after an answer that the green run did not wait for': [
    put({}, null),
    notice('Saved', { sends: ['PUT /api/orders/7'] }),
  ],
  'a failed request and an error that the green run had, at another action': [
    [{ sends: [{ line: 'GET /stars', status: 503 }], events: [{ type: 'error', message: 'No stars at 12' }] }, save()],
    [
      {},
      save({ sends: [{ line: 'GET /stars', status: 503 }], events: [{ type: 'error', message: 'No stars at 13' }] }),
    ],
  ],
  'a link that became a form': ['GET', 'POST'].map((method) => ({
    ...leadsTo('/bye'),
    sends: [{ line: `${method} /bye`, type: 'document' }],
  })),
  'a deeper route': [leadsTo('/settings'), leadsTo('/settings/general')],
  "another item's page": [leadsTo('/boards/*', 'Apples'), leadsTo('/boards/*', 'Pears')],
  'a lightly reworded notice': [notice('Order 12 saved'), notice('Your order 13 was saved.')],
  'a notice with another typed value': [notice('Ada Byron was invited'), notice('Olu Eze was invited')],
  'a notice that has gained a role': [shows({ lines: lines('Saved') }), notice('Saved')],
  'a notice that has lost its role': [notice('Saved'), shows({ lines: lines('Saved') })],
  'a notice that came and went between two looks': [notice('Saved'), save({ passing: ['Saved'] })],
  'a rebuilt dialog': [
    dialog('Rename folder'),
    shows({ headings: ['Rename the folder'], lines: lines('Rename the folder') }),
  ],
  'a dialog that loses its title as it closes': [
    [{ ...dialog('Order 7'), name: 'Open' }, save()],
    [
      { ...dialog('Order 7'), name: 'Open' },
      shows({ dialogs: [{ text: 'Customer', isStanding: true }], lines: lines('Customer') }),
    ],
  ],
  'a dialog that has another word for its subject': [
    dialog('Rename notebook', 'Cancel'),
    dialog('Rename file', 'Cancel'),
  ],
  'an offer that comes by a timer while the test types': [typed, { ...dialog('Spring sale'), ...typed }],
  'other data': [shows({ lines: lines('Olu') }), shows({ lines: lines('Ines') })],
  'text that had come before the action this time': [
    [{}, shows({ lines: lines('Loaded late') })],
    [{ page: { lines: lines('Loaded late') } }, save()],
  ],
  'a filter that leaves more of the list': [
    [{ page: { lines: lines('Olu', 'Ines', 'Kai') } }, shows({ lines: lines() })],
    [{ page: { lines: lines('Olu', 'Ines', 'Kai') } }, shows({ lines: lines('Olu', 'Ines') })],
  ],
  'a field that is emptied where the green run built it anew': [
    [typed, save({ removedFields: [0] })],
    [typed, save({ lostEntries: [0] })],
  ],
  'a form that is emptied once it has been sent': [
    [typed, put()],
    [typed, { ...put(), lostEntries: [0] }],
  ],
};

const LEFT = {
  'worse: Save no longer sends PUT /api/orders/*': [put(), save()],
  'different: Save now sends DELETE /api/orders/*, where the green run had PUT /api/orders/*': [
    put(),
    sends('DELETE /api/orders/7'),
  ],
  'different: Save now sends PUT /api/orders/*/publish, where the green run had PUT /api/orders/*': [
    put(),
    sends('PUT /api/orders/7/publish'),
  ],
  'different: Save now sends POST /api/charge, which it did not on the green run': [
    put(),
    sends('PUT /api/orders/7', 'POST /api/charge'),
  ],
  'different: Save now sends POST /graphql (Drop), where the green run had POST /graphql (Pay)': [
    graphql('mutation Pay { pay }'),
    graphql('mutation Drop { drop }'),
  ],
  'different: Save now sends PUT /api/orders/* more than once': [
    put(),
    sends('PUT /api/orders/7', 'PUT /api/orders/7'),
  ],
  'different: Save no longer sends the field "note" in PUT /api/orders/*': [
    put({ name: 'a', note: 'b' }),
    put({ name: 'a', note: '', other: 'b' }),
  ],
  'different: after Save, PUT /api/orders/* is answered with 2xx, where the green run had 4xx': [put({}, 403), put()],
  'different: Save now asks for GET /api/refunds, where the green run had GET /api/stock': [
    sends('GET /api/stock'),
    sends('GET /api/refunds'),
  ],
  'worse: after Save, the request PUT /api/orders/* failed with HTTP 500': [put({}, null), put({}, 500)],
  'worse: after Save, the page threw "x is null"': [thrown('No stars'), thrown('x is null')],
  'worse: Save no longer leads to /done': [leadsTo('/done'), save()],
  'worse: Save no longer leads to /list': [asksFor('/list'), save()],
  'different: Save now leads to /home, where the green run had /list': [asksFor('/list'), leadsTo('/home')],
  'worse: Save no longer leads to /orders': [
    [{ ...leadsTo('/orders/*/edit'), name: 'Edit' }, leadsTo('/orders')],
    [{ ...leadsTo('/orders/*/edit'), name: 'Edit' }, save()],
  ],
  'different: Save now leads to /parcels/undefined, where the green run had /parcels/*': [
    leadsTo('/parcels/*'),
    leadsTo('/parcels/undefined'),
  ],
  'different: Save now leads to /login, which it did not on the green run': [save(), leadsTo('/login')],
  'worse: Save no longer leads to a new tab at /invoice': [
    save({ events: [{ type: 'popup', url: 'http://app/invoice' }] }),
    save(),
  ],
  'different: Save now leads to a download of a .pdf file, where the green run had a download of a .csv file': [
    save({ events: [{ type: 'download', file: 'orders.csv' }] }),
    save({ events: [{ type: 'download', file: 'orders.pdf' }] }),
  ],
  'worse: Save no longer brings up the dialog "Details"': [dialog('Details'), save()],
  'different: Save now brings up the dialog "Delete folder", where the green run had the dialog "Rename folder"': [
    dialog('Rename folder', 'Cancel'),
    dialog('Delete folder', 'Cancel'),
  ],
  'different: Save now brings up the dialog "Archive mugs", where the green run had the dialog "Archive orders"': [
    dialog('Archive orders', 'Cancel'),
    dialog('Archive mugs', 'Cancel'),
  ],
  'different: Save now brings up the dialog "Choose a plan", which it did not on the green run': [
    save(),
    dialog('Choose a plan'),
  ],
  'different: Save now brings up the notice "Order not saved", where the green run had the notice "Order saved"': [
    notice('Order saved'),
    notice('Order not saved'),
  ],
  'different: Save now brings up the notice "Could not reach the till", which it did not on the green run': [
    shows({ lines: lines('Paid') }),
    shows({ lines: lines('Could not reach the till') }),
  ],
  'different: Save now brings up the heading "Review", where the green run had the heading "Income"': [
    shows({ headings: ['Income'], lines: ['Income'] }),
    shows({ headings: ['Review'], lines: ['Review'] }),
  ],
  'worse: Save no longer closes the dialog "Details"': [
    [{ ...dialog('Details'), name: 'Open' }, shows({ dialogs: [], lines: lines() })],
    [{ ...dialog('Details'), name: 'Open' }, save()],
  ],
  'different: Save now brings up the dialog "Edit address", where the green run had the dialog "Edit profile"': [
    dialog('Edit profile', '×', 'Name', 'Email', 'Cancel', 'Save'),
    dialog('Edit address', '×', 'Street', 'Town', 'Cancel', 'Save'),
  ],
  'different: Save found it already on, and on the green run it was off': [
    save({ target: { isOn: false } }),
    save({ target: { isOn: true } }),
  ],
  'worse: what was entered by Name did not stay after Save': [
    [typed, save()],
    [typed, save({ lostEntries: [0] })],
  ],
};

const NO_EFFECT = {
  'new text': [shows({ lines: lines('Olu') }), save()],
  'new text, beside a clock': [shows({ lines: lines('Olu') }), shows({ lines: ['Orders', 'Total 41'] })],
  'a new number': [shows({ lines: ['Orders', 'Total 36'] }, { mutation: 'reaction' }), save()],
  'a new order': [shows({ lines: ['Total 40', 'Orders'] }, { mutation: 'reaction' }), save({ mutation: 'reaction' })],
  'a change of markup alone': [save({ mutation: 'reaction' }), save()],
  'a switch that went on': [switched(true), switched(false)],
  'another panel, beside a tooltip': [shows({ lines: ['Log'] }), shows({ lines: lines('Show the log') })],
  'another panel while a loader went, beside a tooltip': [
    [{ page: { lines: lines('Loading the log') } }, {}, shows({ lines: ['Log'] })],
    [
      { page: { lines: lines('Loading the log') } },
      { page: { lines: lines() } },
      shows({ lines: lines('Show the log') }),
    ],
  ],
  'a read alone': [sends('GET /api/stock'), save()],
};

const judged = ([green, now], from) => judge(baselineOf(runOf(...[green].flat())), runOf(...[now].flat()), from);

test.for(Object.entries(SAME))('the effect is the same with %s', ([, runs]) => {
  expect(judged(runs)).toBe('same');
});

test.for(Object.entries(LEFT))('%s', ([verdict, runs]) => {
  expect(judged(runs)).toBe(verdict);
});

test.for(Object.entries(NO_EFFECT))('nothing happens where the green run had %s', ([, runs]) => {
  expect(judged(runs)).toBe('worse: Save no longer changes the page as it did on the green run');
});

test('the title of a dialog may follow the new words of its control', () => {
  const rewordings = new Map([['Delete selected', 'Move to bin']]);
  const verdicts = ['Move to bin', 'Choose a plan'].map((title) =>
    judge(baselineOf(runOf(dialog('Delete'))), runOf(dialog(title)), 0, rewordings),
  );
  expect(verdicts.map((verdict) => verdict.split(':')[0])).toEqual(['same', 'different']);
});

test('an action before the first heal is not judged', () => {
  const runs = [
    [put(), {}],
    [save(), {}],
  ];
  expect([judged(runs, 0), judged(runs, 1)]).toEqual(['worse: Save no longer sends PUT /api/orders/*', 'same']);
});

test('with no baseline, only an error or a fault of the server counts', () => {
  const verdicts = [put(), put({}, 422), put({}, 500), thrown('x is null')].map((action) => judge([], runOf(action)));
  expect(verdicts.map((verdict) => verdict.split(':')[0])).toEqual(['same', 'same', 'worse', 'worse']);
});

test('a page that could not be reached at first is judged by the last try', () => {
  const tries = (...statuses) => ({
    isLoad: true,
    sends: statuses.map((status) => ({ line: 'GET /start', type: 'document', status })),
  });
  const verdicts = [tries(0, 200), tries(0, 0)].map((load) => judge([], runOf(load)).split(':')[0]);
  expect(verdicts).toEqual(['same', 'worse']);
});
