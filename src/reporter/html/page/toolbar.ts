import type { ShownFinding } from '../report-data.js';
import { h } from './element.js';
import type { FindingList } from './finding-list.js';

const FILTERS = { outcome: 'Outcome', class: 'Class', state: 'State', by: 'Decided by' } as const;

/** Search and filters, with their keys: `/` searches, Escape clears, and `j` and `k` walk the findings. */
export function toolbar(findings: ShownFinding[], shown: FindingList): HTMLElement {
  const search = h('input', {
    type: 'search',
    'aria-label': 'Search',
    placeholder: 'Search (press /)',
  });
  const selects = (Object.keys(FILTERS) as (keyof typeof FILTERS)[]).map((field) => {
    const values = [...new Set(findings.map((finding) => finding[field]))];
    const options = [
      h('option', { value: '' }, `${FILTERS[field]}: any`),
      ...values.map((value) => h('option', { value }, value)),
    ];
    return { field, select: h('select', { 'aria-label': FILTERS[field] }, options) };
  });
  const status = h('p', { class: 'muted', role: 'status' });
  const bar = h(
    'div',
    { class: 'toolbar', role: 'search' },
    search,
    selects.map(({ select }) => select),
    status,
  );

  const apply = (): void => {
    const words = search.value.toLowerCase().split(/\s+/);
    const count = shown.filter(
      (finding, text) =>
        selects.every(({ field, select }) => ['', finding[field]].includes(select.value)) &&
        words.every((word) => text.includes(word)),
    );
    status.textContent = count > 0 ? `${count} of ${findings.length} · j and k to step through` : 'No finding matches.';
  };
  bar.addEventListener('input', apply);
  apply();

  document.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Escape') {
      search.value = '';
      apply();
    }
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) {
      if (event.key === 'Enter' && event.target === search) step(shown.element, 1);
      return;
    }
    if (event.key === 'j' || event.key === 'k') step(shown.element, event.key === 'j' ? 1 : -1);
    if (event.key !== '/') return;
    event.preventDefault();
    search.focus();
  });
  return bar;
}

function step(within: HTMLElement, by: number): void {
  const cards = [...within.querySelectorAll<HTMLElement>('article:not([hidden])')];
  const now = cards.findIndex((card) => card.contains(document.activeElement));
  const next = cards[now < 0 ? 0 : now + by];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}
