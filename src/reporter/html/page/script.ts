import type { ReportData } from '../report-data.js';
import { type Child, h } from './element.js';
import { findingList } from './finding-list.js';
import { pageHeader } from './page-header.js';
import { toolbar } from './toolbar.js';

function content(data: ReportData): Child {
  if (data.findings.length === 0) {
    const text =
      data.run.status === 'passed'
        ? 'No step needed a heal, and none passed suspiciously.'
        : "No step was healed or diagnosed, though the run did not pass. Playwright's own report has the errors.";
    return h('div', { class: 'empty' }, h('h2', {}, 'Nothing to review'), h('p', { class: 'muted' }, text));
  }
  const shown = findingList(data);
  return [toolbar(data.findings, shown), shown.element];
}

const data = JSON.parse(document.getElementById('data')?.textContent ?? '') as ReportData;
document.body.append(pageHeader(data), h('main', {}, content(data)));
