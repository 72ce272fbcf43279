// Events as a worker sends them, for a project whose page object is PAGE_OBJECT.
export const PAGE_OBJECT = {
  'pages/cart.ts': `export class Cart {
  constructor(private page) {}
  save() {
    return this.page.locator('#save').click();
  }
}
`,
};

const at = { file: 'pages/cart.ts', line: 4, column: 22 };

export const settings = (more = {}) => ({
  type: 'settings',
  settings: { mode: 'on', memory: 'read-write', reportDir: 'heal-report', memoryFile: '.heal/memory.sqlite', ...more },
});

export const record = (more = {}) => ({
  project: '',
  selector: '#save',
  page: '/cart',
  test: 'saves',
  use: 0,
  shape: '#save',
  print: 'print-1',
  body: '{"tag":"button","name":"Save"}',
  ...more,
});

export const records = (...list) => ({ type: 'records', records: list });

export const uses = (...selectors) => ({
  type: 'uses',
  uses: selectors.map((selector) => ({ selector, page: '/cart', sites: [{ file: 'a.spec.ts', line: 2, column: 3 }] })),
});

export function finding({ selector = '#save', ...more }) {
  return {
    type: 'finding',
    finding: {
      class: 'locator-drift',
      by: 'rules',
      confidence: 0.9,
      trail: [],
      action: 'click',
      selector,
      locator: `locator('${selector}')`,
      page: '/cart',
      stack: [{ ...at, column: 39 }],
      chain: [{ method: 'locator', selector, stack: [at] }],
      ...more,
    },
  };
}

export const heal = ({ selector = '#save', ...more } = {}) =>
  finding({
    selector,
    outcome: 'healed',
    reason: `${selector} is now ${selector}-order`,
    replacement: {
      selector: `${selector}-order`,
      locator: `locator('${selector}-order')`,
      alternatives: [{ selector: `${selector}-order` }],
    },
    comparison: {
      recorded: 'button "Save"',
      found: 'button "Save order"',
      evidence: ['same role'],
      runnerUp: { element: 'button "Cancel"', score: 0.4, rejected: 'it was there on the green run' },
    },
    trail: [{ class: 'locator-drift', remedy: 'relocate', kind: 'automatic', result: 'worked', why: 'a sure match' }],
    remember: {
      project: '',
      selector,
      page: '/cart',
      by: 'rules',
      body: `{"alternatives":[{"selector":"${selector}-order"}]}`,
    },
    ...more,
  });

export const refusal = ({ selector = '#remove', cause, ...more } = {}) =>
  finding({
    selector,
    outcome: 'refused',
    reason: `Nothing on the page is like ${selector}.`,
    cause: { key: `gone ${selector}`, summary: `${selector} is gone`, evidence: [], staleTokens: [], ...cause },
    ...more,
  });

export const warning = (more = {}) =>
  finding({
    outcome: 'warning',
    reason: 'It now finds button "Delete".',
    pending: record({ print: 'print-2', body: '{"tag":"button","name":"Delete"}' }),
    ...more,
  });
