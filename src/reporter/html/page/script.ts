import type { ReportData } from '../report-data.js';
import { applyBar } from './apply-bar.js';
import { cardList } from './card-list.js';
import { h } from './element.js';
import { pageHeader } from './page-header.js';
import { toolbar } from './toolbar.js';

function emptyState({ run, repair }: ReportData): HTMLElement {
  const [title, text] =
    run.status === 'passed' || repair
      ? ['Nothing to review', 'No step needed a heal, and none passed suspiciously.']
      : ['The run did not pass', "No test failed, and no step was healed. The test runner's own output has the cause."];
  return h('div', { class: 'empty' }, h('h2', {}, title), h('p', { class: 'muted' }, text));
}

const data = JSON.parse(document.getElementById('data')?.textContent ?? '') as ReportData;
const cards = cardList(data);
const filters = toolbar(cards);
const content = data.cards.length > 0 ? [filters.element, cards.element, applyBar(data, cards)] : emptyState(data);
document.body.append(pageHeader(data), h('main', {}, filters.missing, content));
filters.followAddress();
