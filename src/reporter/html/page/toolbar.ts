import { plural } from '../../../portable/text.js';
import { VERDICTS } from '../../verdicts.js';
import type { CardList, Row } from './card-list.js';
import { h } from './element.js';
import { listenToKeys } from './keys.js';

const FILTERS: Record<string, { label: string; valuesOf(row: Row): string[] }> = {
  verdict: { label: 'Verdict', valuesOf: ({ card }) => [card.verdict] },
  class: { label: 'Class', valuesOf: ({ findings }) => findings.map((finding) => finding.class) },
  by: { label: 'Decided by', valuesOf: ({ findings }) => findings.map(({ by }) => by) },
};

/** Search and filters. They live in the address after its `#`, as does the card that a link leads to. `missing` says if there is no such card. */
export function toolbar(cards: CardList): { element: HTMLElement; missing: HTMLElement; followAddress(): void } {
  const search = h('input', {
    type: 'search',
    name: 'q',
    autocomplete: 'off',
    'aria-label': 'Search',
    placeholder: 'Search (press /)',
  });
  const selects = Object.entries(FILTERS).map(([name, { label, valuesOf }]) => {
    const options = [...new Set(cards.rows.flatMap(valuesOf))].map((value) =>
      h('option', { value }, Reflect.get(VERDICTS, name === 'verdict' ? value : '') ?? value),
    );
    return h(
      'select',
      { name, autocomplete: 'off', 'aria-label': label },
      h('option', { value: '' }, `${label}: any`),
      options,
    );
  });
  const fields = [search, ...selects];
  const clearButton = h('button', { type: 'button' }, 'Clear filters');
  const status = h('p', { class: 'muted', role: 'status' });
  const missing = h('p', { class: 'missing', role: 'alert', tabindex: -1 });

  const filter = (): void => {
    const words = search.value.toLowerCase().split(/\s+/);
    const chosen = selects.filter(({ value }) => value);
    const count = cards.filter(
      (row) =>
        chosen.every(({ name, value }) => FILTERS[name]?.valuesOf(row).includes(value)) &&
        words.every((word) => row.text.includes(word)),
    );
    clearButton.disabled = fields.every(({ value }) => !value);
    status.textContent =
      count > 0 ? `${count} of ${plural(cards.rows.length, 'card')} · j and k step, x ticks` : 'No card matches.';
  };
  const onInput = (): void => {
    missing.hidden = true;
    filter();
    const set = fields.filter(({ value }) => value).map(({ name, value }) => [name, value]);
    history.replaceState(null, '', `#${new URLSearchParams(set)}`);
  };
  const clear = (): void => {
    for (const field of fields) field.value = '';
    onInput();
  };
  const followAddress = (): void => {
    const address = new URLSearchParams(location.hash.slice(1));
    for (const field of fields) field.value = address.get(field.name) ?? '';
    // A link from another run may name a value that this one does not have.
    for (const select of selects) select.selectedIndex = Math.max(0, select.selectedIndex);
    filter();
    const id = address.get('card');
    const card = document.getElementById(`card-${id}`);
    missing.hidden = id === null || card !== null;
    missing.textContent = missing.hidden
      ? ''
      : `This report has no card ${id}. The link may be to another run, or what it showed has been settled since.`;
    const target = missing.hidden ? card : missing;
    target?.focus({ preventScroll: true });
    target?.scrollIntoView();
  };

  const element = h('div', { class: 'toolbar', role: 'search' }, fields, clearButton, status);
  element.addEventListener('input', onInput);
  clearButton.onclick = clear;
  addEventListener('hashchange', followAddress);
  listenToKeys(cards.element, search, clear);
  return { element, missing, followAddress };
}
