import { expect, test } from 'vitest';
import { dismissingControl } from '../src/detectors/dismissing-control.js';
import { harmlessKind, reasonToKeep } from '../src/detectors/reason-to-keep.js';

/** The button that would be clicked, or `undefined` if the layer stays. */
function clickedIn(prose, buttons, hints = 'dialog') {
  const controls = buttons.split(', ').map((name) => ({ name, attrs: {}, classes: [] }));
  const title = prose.replace(/[.?!] .*/, '');
  const layer = { text: `${prose} ${buttons}`, prose, title, hints, tones: hints, controls, painted: true, fields: 0 };
  return reasonToKeep(layer) ? undefined : dismissingControl(layer, harmlessKind(layer) === 'consent')?.name;
}

test.each([
  ['This site uses cookies. See our terms.', 'Accept, Reject'],
  ['Before you go on. We store essential cookies, and others if you let us.', 'Accept all, Reject all'],
  ['Your choice. Cookies let us run analytics.', 'Allow, Deny'],
  ['We value your privacy. Our partners show ads based on your browsing.', 'Agree, Disagree'],
  ['Cookie settings', 'Save, Necessary only'],
  ['Diese Seite nutzt Cookies.', 'Akzeptieren, Ablehnen'],
  ['Utilizamos cookies propias y de terceros.', 'Aceptar, Rechazar'],
  ['Мы используем файлы cookie.', 'Принять, Отклонить'],
  ['本网站使用Cookie。', '同意, 拒绝'],
  ['Choose what we may store.', 'Accept, Decline', 'cookie-banner'],
])('consent is declined: %s', (prose, buttons, hints) => {
  expect(clickedIn(prose, buttons, hints)).toBe(buttons.split(', ')[1]);
});

test.each([
  ['Sign off the budget for May.', 'Approve, Reject', 'cmp-dialog'],
  ['A café has ordered three boxes of cookies.', 'Accept, Decline', 'alertdialog'],
  ['New order from the website. Ginger cookies, with a tracking number.', 'Accept all, Reject all', 'cookie-order'],
  ['Consent for surgery', 'I agree, I refuse'],
  ['Privacy request from a customer', 'Accept, Reject', 'gdpr-request'],
  ['The tracking number has changed.', 'Accept, Reject'],
  ['Our terms, privacy policy and cookie policy have changed.', 'Agree, Decline'],
  ['A customer wants to chat with you.', 'Accept, Decline', 'chat'],
  ['Spring sale, waiting for sign-off', 'Approve, Reject, Close'],
])('a decision is left to the user: %s', (prose, buttons, hints) => {
  expect(clickedIn(prose, buttons, hints)).toBeUndefined();
});
