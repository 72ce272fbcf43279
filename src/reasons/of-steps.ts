// Why a step is not healed, whatever its element. Each sentence completes "… because …".

import { LIMITS } from '../portable/limits.js';
import { quoted } from '../portable/text.js';

type Limit = { limit: number };
type Shown = { text: string };
type After = { step: string };
type Field = { label: string };
type Found = { locator: string; before: string; now: string };

export const OF_STEPS = {
  // The policy
  absence: 'a check for absence is never healed',
  'other-match-present': 'another match is on the page too, and a check for absence must not overlook it',
  handled: 'the test deals with the failure itself',
  retried: 'the test retries it, so it may be waiting for a later state of the page',
  outwaited: 'the test stopped waiting for it before its own time was up',
  'may-have-acted': 'the action may already have happened, and is never dispatched twice',
  'class-disabled': ({ name }: { name: string }) => `${name} is listed in the option disable`,
  observing: 'the mode is observe',
  'attempts-spent': ({ limit }: Limit) => `the step has had its ${limit} remedies (the option attempts)`,
  'heals-spent': ({ limit }: Limit) => `the test has had its ${limit} heals (the option maxHeals)`,
  'budget-spent': ({ limit }: Limit) => `the step has used its ${limit} ms (the option stepBudget)`,
  'breaker-open': ({ limit }: Limit) => `${limit} steps in a row found the app down, so the circuit breaker is open`,

  // The page
  unreachable: 'the page could not be loaded',
  'http-error': ({ address, status }: { address: string; status: number }) =>
    `the page ${address} answered with HTTP ${status}`,
  'sign-in': ({ address }: { address: string }) => `the test was sent to a sign-in page (${address})`,
  'page-refuses': ({ text }: Shown) => `the page says ${quoted(text)}`,
  'other-page': ({ before, now }: Omit<Found, 'locator'>) =>
    `the page is ${now}, but on the green run it was ${before}`,
  'request-failed': ({ line, failure }: { line: string; failure: string }) =>
    `the request ${line} failed with ${failure}`,
  'requests-unseen':
    'the page has made more requests than the browser keeps track of, so a failed one may have been missed. Turn on WebDriver BiDi to see them all',
  'page-threw': ({ text }: Shown) => `the page threw ${quoted(text, LIMITS.quotedMessage)}`,
  'too-large': ({ elements }: { elements: number }) =>
    `the page has ${elements} elements, and the limit is ${LIMITS.elements}`,

  // What else was seen of a step that stays failed
  'no-known-cause': 'the step failed, and the page shows no known cause',
  'console-error': ({ text }: Shown) => `the console says ${quoted(text, LIMITS.quotedMessage)}`,
  redirected: ({ from, to }: { from: string; to: string }) => `the page was redirected from ${from} to ${to}`,
  'menu-open': 'A menu is open, and "playwright-heal repair" tries its items',
  'element-hidden': ({ text }: Shown) => `${text} is hidden`,
  'element-disabled': ({ text }: Shown) => `${text} is disabled`,
  'still-there': ({ text }: Shown) => `${text} is still there, and the test expects it to be gone`,
  covered: ({ text, name }: Shown & { name: string }) => `${text} covers ${name}`,
  'found-before': ({ text }: Shown) => `the green run found ${text}`,
  'heading-lost': ({ text }: Shown) => `the heading ${quoted(text)} has gone since the green run`,
  'heading-new': ({ text }: Shown) => `the heading ${quoted(text)} is new since the green run`,
  'stayed-at': ({ step, address }: After & { address: string }) => `after ${step}, the page stayed at ${address}`,
  'went-instead': ({ step, address }: After & { address: string }) => `after ${step}, the page went to ${address}`,
  'sent-instead': ({ step, lines }: After & { lines: string[] }) =>
    `after ${step}, the page ${lines.length > 0 ? `sent ${lines.join(', ')}` : 'sent no request'}`,

  // The app's own job
  'own-action-revealed': "on the green run the test's own action brought it into reach, and that is the app's job",
  'own-action-layer': ({ step }: After) => `${step} brought it up, which it did not on the green run`,
  'own-action-wiped': ({ step }: After) => `the value held until ${step}, so the app has wiped it`,
  'more-requests': ({ recorded, made }: { recorded: number; made: number }) =>
    `the page has made ${made} requests, where the green run needed ${recorded}`,
  'needs-a-step': 'users would see that change',

  // A new locator
  'none-is-meant': 'nothing says which of them is meant',
  'still-changing': () => 'the page had not finished changing, so the search may only have come too early',
  'no-selector': 'no selector that keeps its conditions finds exactly the matched elements',
  'filter-unwritable': 'its filter cannot be rewritten',
  forgotten: 'this heal was dropped with the command forget',
  'decisions-unread': 'heal-decisions.jsonl cannot be read, and may forbid this heal',
  'model-declined': ({ text }: Shown) => text,
  'found-again': 'the locator finds an element again',

  'effect-stays-away': 'none of the new controls brought its effect back',
  'try-stopped': ({ line }: { line: string }) =>
    `the step that was tried would have sent ${line}, which the green run did not, so that was stopped`,
  'no-such-option': 'the list that it opens does not have the option',

  // Waiting
  'timeout-required': 'a timeout that is written on an assertion is a requirement',
  'still-fails': 'the page finished, and the step still fails',
  unfinished: ({ ms }: { ms: number }) => `it had not finished after ${ms} ms either`,
  'failed-again': 'it failed again after a pause',

  // A layer
  'invisible-layer': 'it is invisible, and blocks users too',
  'error-layer': 'it reports an error',
  'broken-layer': 'it shows broken text',
  'layer-returned': 'it has been closed once in this test, so it should not have come back',
  'used-layer': 'the test has been using it, so it should have closed by itself',
  'answered-layer': 'the test has already answered it, so it should not have come back',
  'asking-layer': "it asks a question that is the user's to answer",
  'permission-layer': "it asks for a permission, which is the user's to give or to deny",
  'unknown-layer':
    'it is not recognised as consent, a promotion, a tour, a chat, news, a stray menu or a notice of success',
  'no-dismissal': 'it offers no way to close, decline or skip it',
  'layer-stayed': 'it did not go away',

  // A form
  'form-fill-off': 'made-up data is entered only with the option formFill',
  'own-value': ({ label }: Field) => `the value in ${quoted(label)} is the test's own`,
  'required-before': ({ label }: Field) => `${quoted(label)} was required on the green run too`,
  'users-entry': ({ label }: Field) =>
    `${quoted(label)} is a password, a payment detail or a choice that is the user's`,
  'click-waiting': 'the click is waiting already, and would go off after the first key',
  'form-sent': 'the form has been sent already',
  'still-disabled': 'the button stayed disabled',
  'still-invalid': 'the form is still not valid',

  // What is out of view, and what an assertion found
  'shown-is-checked': 'whether it is shown may be what the test checks',
  'unfolded-before': 'the test has clicked that already, so it should be open',
  'not-rendered': 'scrolling did not bring it up',
  'not-revealed': 'that did not bring it up',
  'expected-value': 'a run never changes an expected value',
  'assertions-off': 'a cosmetic difference is accepted only with the option assertions',
  'remedy-threw': ({ text }: Shown) => text,

  // Warnings
  'moved-on': ({ locator, before, now }: Found) =>
    `${locator} now finds ${now}, but on the green run it found ${before}`,
  'heal-revoked': ({ locator }: Pick<Found, 'locator'>) =>
    `${locator} found its own element after its step had been healed, so the heal is revoked: the page had only shown a stand-in first. The step will wait for its own element from now on`,
  'proves-nothing': ({ locator, now }: Found) =>
    `${locator} finds nothing, so this check proves nothing: ${now} is still there, with other markup`,
};
