import { byRole, input, sections } from './parts.js';

/** There was no green run, so only the locator's own words can name the element. */
export const NO_RECORD = {
  heal: {
    'own-words-with-no-record': [
      '#first_name',
      'fill',
      input('Given', 'is id="firstName"') + input('Family', 'id="lastName"'),
    ],
    'other-spelling-with-no-record': [
      '#home_town',
      'fill',
      input('Town', 'is id="homeTown"') + input('Street', 'id="street"'),
    ],
    'other-role-with-no-record': [
      byRole('Read the terms'),
      'click',
      '<a is href="#terms">Read the terms</a> <button>Decline</button>',
    ],
  },
  propose: {
    'two-with-no-record': ['#save', 'click', '<button is>Save</button><button>Save</button>'],
    'last-word-is-a-state': [
      'td.berthGrid_empty',
      'textContent',
      '<table><tr><th>Berth</th></tr><tr><td is class="bg-empty">No boats</td></tr></table>',
    ],
    'frame-with-a-shorter-title': [
      'iframe[title^="Tide chart. Press F2"]',
      'contentFrame',
      '<iframe is title="Tide chart"></iframe><iframe title="Weather"></iframe>',
    ],
    'list-whose-first-item-has-a-class-more': [
      'li.ui-log-item',
      'to.have.count',
      '<ul><li is class="ui-log-entry ui-overdue">Oil</li><li is class="ui-log-entry">Rope</li></ul>',
    ],
  },
  refuse: {
    'numbered-scope-gone': ['[data-berth="41"] button', 'click', '<div><button>Moor</button></div>'],
    'only-the-scope-said-which': [
      '.boat-ferry .call',
      'click',
      '<p class="craft"><button class="call">Hail</button></p><p class="craft"><button class="call">Hail</button></p>',
    ],
    'other-words-with-no-record': ['#voucher', 'fill', input('Street', 'id="street"')],
    'state-with-no-record': ['.tab.active', 'click', '<button class="tab">Map</button>'],
    'near-miss-with-no-record': ['#first_name', 'fill', input('Last name', 'id="lastName"')],
  },
  proposeOrRefuse: {
    'two-sections-with-no-record': ['#save', 'click', sections('Home', 'Work')],
  },
};
