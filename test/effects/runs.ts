import { placesIn } from '../../src/effects/effect.js';
import { findDeparture } from '../../src/effects/find-departure.js';
import { learn } from '../../src/effects/learn.js';
import { observe } from '../../src/effects/observe.js';
import { readRequest } from '../../src/effects/read-request.js';
import { toBaseline, withLines } from '../../src/effects/to-baseline.js';
import { say } from '../../src/reasons/reason.js';

const ACTION_MS = 1000;

export const hide = (text) => text.replaceAll('Ada Byron', '…');

const START = { address: '/orders', dialogs: [], headings: ['Orders'], notices: [], lines: ['Orders', 'Total 40'] };

/**
 * One run of a test, from what followed each of its actions.
 *
 * - `sends` has requests such as `'PUT /orders/7'`, or `{ line, status, body, after, type }`. A status of `null` never comes.
 * - `page` is what has changed on the page, `events` are other events, and `target` describes the action's element.
 * - `heldUp` says that we delayed the test as soon as the action had passed, for so long. `isUnseen`: the page was not read again.
 */
export function runOf(...actions) {
  const log = [];
  let shown = START;
  let document = 1;
  let time = 0;
  const outlineOf = (now, before, more) => {
    const onlyIn = (lines, others) => lines.filter((line) => !others.map(masked).includes(masked(line)));
    const change = String(now.lines.map(masked)) === String(before.lines.map(masked)) ? 'numbers' : 'words';
    const textChange = String(now.lines) === String(before.lines) ? undefined : change;
    const lines = { came: onlyIn(now.lines, before.lines), went: onlyIn(before.lines, now.lines), textChange };
    const [dialogs, notices] = [now.dialogs, now.notices].map((all) => all.map((it) => (it.text ? it : { text: it })));
    return {
      passing: [],
      lostEntries: [],
      removedFields: [],
      switches: {},
      document,
      tab: 1,
      ...now,
      ...lines,
      dialogs,
      notices,
      ...more,
    };
  };
  for (const [index, given] of actions.entries()) {
    const { name = `action ${index}`, sends = [], events = [], page = {}, target, heldUp, ...rest } = given;
    const {
      isNewDocument,
      isUnseen,
      lostEntries = [],
      removedFields = [],
      mutation,
      passing = [],
      ms = ACTION_MS,
      ...kind
    } = rest;
    const opening = outlineOf(shown, shown, { target: { ref: index, ...target } });
    const action = { name, title: name, isClick: true, opening, passedAt: time + 10, ...kind };
    log.push({ type: 'action', at: time, action: { ...action, delayedFrom: heldUp && time + 10 } });
    for (const sent of sends) log.push(...entriesOf(sent.line ? sent : { line: sent }, time));
    log.push(...events.map((event) => ({ at: time, ...event })));
    const before = shown;
    shown = { ...shown, ...page };
    document += Number(Boolean(isNewDocument));
    time += heldUp ?? ms;
    if (isUnseen) continue;
    log.push({
      type: 'outline',
      at: time,
      outline: outlineOf(shown, before, { lostEntries, removedFields, mutation, passing }),
    });
  }
  return observe(log);
}

const masked = (line) => line.replace(/\d+/g, '0');

function entriesOf({ line, status = 200, body = {}, after = 0, type = 'fetch' }, time) {
  const [method, path] = line.split(' ');
  const sent = { text: JSON.stringify(body), contentType: 'application/json' };
  const calls = readRequest({ method, url: `http://app${path}`, type, body: sent });
  const at = time + after;
  const exchange = { calls, type, identity: line, answeredAt: status === null ? undefined : at };
  return [{ type: 'request', at, exchange }, ...(status === null ? [] : [{ type: 'answer', at, exchange, status }])];
}

/** The baseline after these green runs, as it comes back from the memory. */
export function baselineOf(...runs) {
  return runs.reduce((stored, run) => {
    const learnt = learn(stored, toBaseline(run, hide));
    return learnt ? JSON.parse(JSON.stringify(withLines(learnt, run, hide))) : stored;
  }, undefined);
}

/** `same`, or how a run has left the baseline. */
export function judge(baseline, run, from = 0, rewordings = new Map()) {
  const actions = run.map(({ action }) => action);
  const departure = findDeparture({ baseline, run, places: placesIn(baseline, actions), hide, rewordings }, from);
  return departure ? `${departure.answer}: ${say(departure.reason)}` : 'same';
}
