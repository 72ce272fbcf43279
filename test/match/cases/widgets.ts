import { booking, byRole, input, labelled, mark, SHOWN, TEXT, text } from './parts.js';

const icons = `<div class="toolbar">${['pencil', 'trash', 'copy'].map((name) => `<button class="tool"><i ${mark(name === 'copy')} class="fa fa-${name}" style="padding:8px"></i></button>`).join('')}</div>`;

/** A control is built another way: its tag, its role, its label or its icon. */
export const WIDGETS = {
  heal: {
    'label-became-a-placeholder': [
      '#room',
      'fill',
      booking(),
      '<main><h1>Your booking</h1><form><input placeholder="Guest"><input is placeholder="Room"></form></main>',
    ],
    'input-became-a-textarea': [
      'input[name=wishes]',
      'fill',
      input('Wishes', 'name="wishes"') + input('Phone', 'name="phone"'),
      { '<input name="wishes">': '<textarea is name="wishes"></textarea>' },
    ],
    'submit-input-became-a-button': [
      'input[type=submit]',
      'click',
      '<form><input name="q"><input type="submit" value="Find"><input type="reset"></form>',
      { '<input type="submit" value="Find">': '<button is>Find</button>' },
    ],
    'checkbox-became-a-switch': [
      byRole('Breakfast', 'checkbox'),
      'check',
      input('Breakfast', 'type="checkbox" id="bf"') + input('Parking', 'type="checkbox"'),
      ['Parking', 'Breakfast']
        .map(
          (name) => `<p><button ${mark(name === 'Breakfast')} role="switch" aria-checked="false">${name}</button></p>`,
        )
        .join(''),
    ],
    'icon-set-replaced': ['.fa-copy', 'click', icons, { '"fa fa-': '"bi bi-' }],
    'div-became-a-button': [
      '.opt-sea',
      'click',
      '<div class="opt opt-sea" style="cursor:pointer">Sea view</div><div class="opt opt-yard" style="cursor:pointer">Yard view</div>',
      '<button class="choice">Yard view</button><button is class="choice">Sea view</button>',
    ],
    'span-became-a-button-in-a-bar': [
      '[data-action=reset]',
      'click',
      '<h1>Tides</h1><div class="picker--buttons"><span class="picker--button" data-action="reset" style="display:block; cursor:pointer">Reset</span></div>',
      '<h1>Tides</h1><div class="kit-picker--buttons"><div class="kit-picker-buttons"><button is class="kit-picker-button"><span>Reset</span></button></div></div>',
    ],
    'heading-level': ['h1', TEXT, booking(), { '<h1>': '<h2 is>', '</h1>': '</h2>' }],
    'menu-rebuilt-with-roles': [
      `.dropdown li >> ${text('Export')}`,
      'click',
      '<button>More</button><ul id="menu" class="dropdown"><li><a href="#">Print</a></li><li><a href="#">Export</a></li></ul>',
      '<button>More</button><div id="menu" role="menu"><div is role="menuitem">Export</div><div role="menuitem">Print</div></div>',
    ],
  },
  propose: {
    'icon-with-no-evidence': [
      '.glyph',
      'click',
      '<h1>Deck</h1><div><button is class="glyph" style="width: 20px; height: 20px"></button></div><p>Port side</p>',
      { glyph: 'mark' },
    ],
    'button-became-a-div': [
      'internal:role=button[name="Save"i]',
      'click',
      '<button is id="save">Save</button>',
      { button: 'div', 'id=': 'onclick="" style="cursor: pointer" id=' },
    ],
    'link-of-a-row-leaves-the-site': [
      'li:has-text("Ketch") >> .moor',
      'click',
      '<ul><li>Ketch <a is class="moor" href="/moor/1">Moor</a></li><li>Sloop <a class="moor" href="/moor/2">Moor</a></li></ul>',
      { 'class="moor" href="': 'class="go" href="https://berths.example' },
    ],
    'alert-became-plain-text': [
      'internal:role=alert',
      SHOWN,
      '<p is id="hint" role="alert">Choose a berth</p>',
      { ' role="alert"': '' },
    ],
    'alert-became-a-status': [
      'internal:role=alert',
      SHOWN,
      '<p is id="hint" role="alert">Choose a berth</p>',
      { 'role="alert"': 'role="status"' },
    ],
    'label-lost-its-field': [
      labelled('Call sign'),
      'fill',
      '<p><label for="call">Call sign</label> <input is id="call"></p>',
      { 'for="call"': 'for="gone"' },
    ],
    'button-became-a-span': [
      byRole('Moor'),
      'click',
      '<h1>Berth 4</h1><p><button id="main">Moor</button> <a href="#help">Help</a></p>',
      { '<button id': '<span is style="cursor:pointer" id', '</button>': '</span>' },
    ],
  },
  refuse: {
    'field-became-text': ['#qty', 'fill', input('Count', 'id="qty"'), { '<input id="qty">': '<b>2</b>' }],
    'now-a-password': ['#code', 'fill', input('Code', 'id="code"'), { 'id="code"': 'type="password"' }],
    'page-left-hidden-from-roles': [byRole('Book now'), 'click', booking(), { '<main>': '<main aria-hidden="true">' }],
  },
};
