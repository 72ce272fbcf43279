import { plural } from '../../../portable/text.js';
import { type CardList, type Row, SECTION_TITLES } from './card-list.js';
import { h } from './element.js';
import { listenToKeys } from './keys.js';

const FILTERS: Record<string, { label: string; valuesOf(row: Row): string[] }> = {
  section: { label: 'Decision', valuesOf: ({ card }) => [card.section] },
  class: { label: 'Class', valuesOf: ({ findings }) => findings.map((finding) => finding.class) },
  state: {
    label: 'State',
    valuesOf: ({ findings }) => findings.map(({ state, forgotten }) => (forgotten ? 'forgotten' : state)),
  },
  by: { label: 'Decided by', valuesOf: ({ findings }) => findings.map(({ by }) => by) },
};

/** Search and filters. They live in the address after its `#`, as does the card that a link leads to. */
export function toolbar(cards: CardList): { element: HTMLElement; followAddress(): void } {
  const search = h('input', { type: 'search', name: 'q', 'aria-label': 'Search', placeholder: 'Search (press /)' });
  const selects = Object.entries(FILTERS).map(([name, { label, valuesOf }]) => {
    const options = [...new Set(cards.rows.flatMap(valuesOf))].map((value) =>
      h('option', { value }, Reflect.get(SECTION_TITLES, name === 'section' ? value : '') ?? value),
    );
    return h('select', { name, 'aria-label': label }, h('option', { value: '' }, `${label}: any`), options);
  });
  const fields = [search, ...selects];
  const clearButton = h('button', { type: 'button' }, 'Clear filters');
  const status = h('p', { class: 'muted', role: 'status' });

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
    const card = document.getElementById(`card-${address.get('card')}`);
    card?.focus({ preventScroll: true });
    card?.scrollIntoView();
  };

  const element = h('div', { class: 'toolbar', role: 'search' }, fields, clearButton, status);
  element.addEventListener('input', onInput);
  clearButton.onclick = clear;
  addEventListener('hashchange', followAddress);
  listenToKeys(cards.element, search, clear);
  return { element, followAddress };
}
