import { byPlaceholder, byRole, byTestId } from '../../selectors.mjs';
import { layout } from '../layout.mjs';

const PEOPLE = ['Ada Okafor', 'Ben Larsen', 'Chen Wei', 'Dana Ruiz', 'Dana Rossi', 'Emil Novak'];
const row = (person, index) => `<tr class="table-row" id="member-${41 + index}">
<td class="table-cell"><input type="checkbox" class="row-select" aria-label="Select ${person}" is="select-${index}"></td>
<td class="table-cell member-name">${person}</td>
<td class="table-cell"><span class="role-badge" is="role-${index}">${['Admin', 'Author', 'Viewer'][index % 3]}</span></td>
<td class="table-cell"><button class="btn edit-member" data-testid="edit-member" is="edit-${index}">Edit</button>
<button class="btn btn-danger remove-member" is="remove-${index}">Remove</button></td></tr>`;
const inRow = (person, selector) => `tr:has-text("${person}") >> ${selector}`;

/** A table whose rows have the same controls, with a toolbar and a pager. */
export const members = {
  html: layout({
    title: 'Team members',
    menu: ['Dashboard', 'Projects', 'Members', 'Billing'],
    content: `<div class="button-row table-tools"><input type="search" id="member-search" name="q" placeholder="Search members" is="search">
<button class="btn export-csv" is="export">Export</button>
<button class="btn btn-primary" id="invite-member" data-testid="invite-member" is="invite">Invite member</button></div>
<table class="data-table" id="member-table"><thead class="table-part"><tr class="table-row">
${['', 'Name', 'Role', 'Actions'].map((text) => `<th class="table-cell">${text}</th>`).join('')}</tr></thead>
<tbody class="table-part">${PEOPLE.map(row).join('')}</tbody></table>
<nav class="button-row pager" aria-label="Pages"><button class="btn pager-previous">Previous</button>
<span class="muted" id="page-status" is="status">Page 2 of 5</span><button class="btn pager-next" is="next">Next</button></nav>`,
  }),
  targets: {
    search: ['fill', '#member-search', byPlaceholder('Search members'), '.table-tools > input'],
    export: ['click', 'button.export-csv', byRole('button', 'Export'), '.table-tools > .export-csv'],
    invite: ['click', '#invite-member', byTestId('invite-member'), byRole('button', 'Invite member')],
    'select-1': ['check', '#member-42 .row-select', inRow('Ben Larsen', 'td > input')],
    'role-2': ['to.have.text', '#member-43 .role-badge', inRow('Chen Wei', 'td > span')],
    'edit-3': [
      'click',
      '#member-44 .edit-member',
      inRow('Dana Ruiz', byTestId('edit-member')),
      inRow('Dana Ruiz', byRole('button', 'Edit')),
    ],
    'remove-5': [
      'click',
      '#member-46 .remove-member',
      inRow('Emil Novak', byRole('button', 'Remove')),
      '//tbody/tr[6]/td[4]/button[2]',
    ],
    status: ['to.have.text', '#page-status', '.pager > span'],
    next: ['click', '.pager > button.pager-next', byRole('button', 'Next')],
    'nav-billing': ['click', '#nav-billing', byRole('link', 'Billing'), 'li > a[href="/billing"]'],
  },
  rewordings: {
    'Search members': 'Find a colleague',
    Export: 'Download CSV',
    'Invite member': 'Add a teammate',
    Edit: 'Modify',
    Remove: 'Delete',
    Previous: 'Back',
    Next: 'Forward',
    Billing: 'Payments',
  },
};
