// Why an element is or is not the one that a locator meant. Each sentence completes "… because …".
import { quoted } from '../portable/text.js';

type Change = { before: string; now: string };
type Asked = { asked: string };
type Swap = { asked: string; now: string };
type Shown = { text: string };
type Other = { other: string };

const says =
  (why: string) =>
  ({ before, now }: Change) =>
    `it says ${quoted(now)}, not ${quoted(before)}: ${why}`;
const shows =
  (what: string) =>
  ({ now }: { now: string }) =>
    `it shows ${what}: ${quoted(now)}`;
const swapped = ({ asked, now }: Swap): string => `the locator asks for ${quoted(asked)}, and it is ${quoted(now)}`;
const otherValue = ({ asked }: Asked): string => `the locator asks for ${quoted(asked)}, and its value is another`;
const reworded = ({ before, now }: Change): string =>
  `it shows ${now ? quoted(now) : 'nothing'} where it showed ${before ? quoted(before) : 'nothing'}, and nothing shows that they mean the same`;

export const OF_ELEMENTS = {
  // Evidence for it
  'same-name': 'the same name',
  'same-text': 'the same text',
  'same-anchor': ({ anchor }: { anchor: string }) => `the same ${anchor}`,
  'same-label': 'the same label',
  'same-options': 'the same options',
  'same-icon': 'the same icon',
  'same-markup': 'the same markup',
  'like-words': 'like words',
  'only-submit': 'it still submits its form',
  aligned: 'it stands among the same neighbours',
  'items-found': ({ found, of }: { found: number; of: number }) => `${found} of ${of} recorded items are in it`,
  'own-words': "the locator's own words name it, and no other",
  'like-own-words': "its markup or its words are like the locator's own",
  'renamed-in-source': "the app's source has its name where the locator's was",
  'healed-in-test': 'an earlier step of this test healed it',
  'healed-before': 'an earlier run confirmed this heal',
  'as-when-healed': 'it is exactly as it was when this heal was confirmed',
  'agent-chose': 'a coding agent chose it',
  'model-says': ({ text }: Shown) => text,

  // It cannot be used just now
  hidden: 'it is hidden',
  'behind-dialog': 'it is behind the open dialog',
  'hidden-from-roles': 'it is hidden from assistive technology',

  // It is another sort of thing
  'cannot-act': 'it cannot take the action',
  'frame-for-content': 'a frame does not stand for what is in it',
  'not-a-field': 'it is not a form field',
  'is-a-field': 'it is a form field',
  'not-a-control': 'it is not a control',
  'shows-no-text': 'it shows no text, and the step reads one',
  'link-for-submit': 'it is a link, and the recorded element sent a form',
  'one-is-password': 'only one of them is a password field',
  'other-toggle': ({ before, now }: Change) => `it is a ${now}, not a ${before}`,
  'stand-in': 'it only stands in for the element',

  // Its text is broken
  'missing-value': shows('a value that is missing'),
  'template-hole': shows('a hole in a template'),
  'markup-as-text': shows('markup as text'),
  'garbled-letters': shows('garbled letters'),
  'translation-key': shows('a translation key'),

  // It means something else
  opposite: says('it means the opposite'),
  'under-way': says('it is done or under way'),
  destroys: says('it destroys or cancels'),
  'other-action': says('it is another action'),
  negated: says('one of them is negated'),
  'other-reach': says('its reach is another'),
  'other-number': says('the number is another'),
  'other-sign': says('the sign is another'),
  'other-name': says('the name is another'),
  'other-unit': says('the unit or format is another'),
  'other-choice': says('it stands for something else'),
  'other-label': ({ before, now }: Change) => `it is labelled ${quoted(now)}, not ${quoted(before)}`,
  'opposite-markup': 'its markup says the opposite',
  'other-item': swapped,
  'other-item-number': ({ asked }: Asked) => `the locator asks for ${quoted(asked)}, and its number is another`,

  // It is somewhere else
  'missing-parameter': ({ asked }: Asked) => `the locator asks for ${quoted(asked)}, which is not around it`,
  'other-position': 'the locator picks by position, and it is now in another',
  'other-owner': ({ before, now }: Change) => `it belongs to ${quoted(now)}, not ${quoted(before)}`,
  'other-row': ({ before, now }: Change) =>
    now ? `it is in the row ${quoted(now)}, not ${quoted(before)}` : `it is not in the row ${quoted(before)}`,
  'left-dialog': 'the recorded element was in a dialog, and it is not',
  'entered-dialog': 'it is in a dialog, and the recorded element was not',
  'other-dialog': ({ before, now }: Change) => `it is in the dialog ${quoted(now)}, not ${quoted(before)}`,
  'new-question': ({ text }: Shown) => `it answers a dialog that asks ${quoted(text)}`,
  'other-landmark': ({ before, now }: Change) => `it is in the page's ${now}, not its ${before}`,
  'other-heading': ({ before, now }: Change) => `it is under ${quoted(now)}, not ${quoted(before)}`,
  'other-container': 'it is in another container than the one that the locator names',

  // It is not as the locator asks
  'lost-state': ({ asked }: Asked) => `the locator asks for the state "${asked}", which it does not have`,
  'other-value': otherValue,
  'lost-class': ({ asked }: Asked) => `it has lost the class "${asked}" that the assertion asks for`,
  'lost-attribute': ({ asked }: Asked) => `it has lost ${quoted(asked)}, which the assertion asks for`,
  'other-variant': swapped,
  'expected-text': ({ asked }: Asked) => `the assertion looks for the text ${quoted(asked)}, which it does not have`,
  'may-expect-text': 'it says something else, and the assertion may look for the old text',
  'other-message': ({ before, now }: Change) => `it says ${quoted(now)}, not ${quoted(before)}`,
  'now-disabled': 'it is disabled, and was enabled',
  'now-read-only': 'it is read-only, and took an entry',
  'other-drawing': 'it shows another drawing',
  'other-colour': 'it has another colour',
  'still-found': 'the locator still finds an element, and nothing shows that to be another than before',
  'against-own-words': "it goes against the locator's own words",
  'not-a-match': 'the locator does not find it',

  // It is accounted for
  'known-rival': 'it was there on the green run, as another element',
  'like-a-rival': ({ other }: Other) => `it cannot be told from ${other}, another element of the green run`,
  'earlier-screen': 'it is as it was at an earlier step of the green run, so the app may not have moved on',
  'new-twin': ({ other }: Other) => `${other} has appeared beside it, which may be the fault`,
  'original-is-there': ({ other }: Other) => `the recorded element is still there, as ${other}`,

  // Too little speaks for it
  'nothing-alike': 'nothing on the page is like it',
  'not-on-page': 'it is not on the page',
  'changed-meanwhile': 'it has changed or left the page since it was offered',
  'page-unread': 'the page could not be read again',
  'less-alike': 'it is less alike',
  'no-evidence': 'neither its name nor an id, test id or address is the same',
  'other-items': 'the list has other items, or another order, and the test acts on them',
  'may-be-chance': 'so much else about it has changed that the likeness may be chance',
  tie: ({ other }: Other) => `${other} fits just as well`,
  'not-its-name': ({ asked }: Asked) => `there is no record, and ${quoted(asked)} is not its name`,
  'only-a-path': 'there is no record, and the locator only says where the element stood',
  'scope-gone': "there is no record, and the locator's scope finds nothing",

  // Its change may be a bug
  'lost-role': ({ asked }: Asked) => `it has lost the role "${asked}"`,
  'lost-outer-role': ({ asked }: Asked) => `it has lost the role "${asked}" around it`,
  'lost-label': 'it has lost its label',
  'lost-name': 'it has lost its name',
  'other-address': ({ asked, href }: Asked & { href: string | undefined }) =>
    `the locator asks for ${asked}, and it ${href === undefined ? 'is no link' : `leads to ${quoted(href)}`}`,
  'leads-nowhere': 'it has lost its address',
  'other-site': ({ before, now }: Change) => `it leads to ${now}, not to ${before}`,
  'now-enabled': 'it is enabled, and was disabled',
  'lost-part': ({ asked }: Asked) => `it no longer holds a ${asked}`,
  'other-key': otherValue,
  'newly-commits': 'its new words pay, delete or send, so only a person may choose it',
  'unproven-container': 'nothing shows that it is still in the container that the locator names',
  'guessed-filter': 'the frame or the filter that leads to it is only a guess',
  'other-question': ({ before, now }: Change) => `its dialog says ${quoted(now)}, not ${quoted(before)}`,
  'reworded-control': reworded,
  'reworded-field': reworded,
  'reworded-text': reworded,
};
