/** `/` searches, Escape clears the filters, `j` and `k` walk the cards, and `x` ticks one's edit. */
export function listenToKeys(cards: HTMLElement, search: HTMLInputElement, clear: () => void): void {
  const shown = (): HTMLElement[] => [...cards.querySelectorAll<HTMLElement>('article:not([hidden])')];
  const isCurrent = (card: HTMLElement): boolean => card.contains(document.activeElement);
  const step = (by: number): void => {
    const all = shown();
    const now = all.findIndex(isCurrent);
    const next = all[now < 0 ? 0 : now + by];
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: 'nearest' });
  };
  const inSearch = new Map([
    ['Escape', clear],
    ['Enter', () => step(1)],
    ['ArrowDown', () => step(1)],
  ]);
  const elsewhere = new Map([
    ['Escape', clear],
    ['j', () => step(1)],
    ['k', () => step(-1)],
    ['x', () => shown().find(isCurrent)?.querySelector('input')?.click()],
    ['/', () => search.focus()],
  ]);
  document.addEventListener('keydown', (event) => {
    const action = (event.target === search ? inSearch : elsewhere).get(event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
