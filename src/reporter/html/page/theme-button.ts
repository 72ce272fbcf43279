import { unlessThrown } from '../../../portable/errors.js';
import { h } from './element.js';

const KEY = 'playwright-heal-theme';

/** Follows the system until the reader chooses. A sandboxed page, as some CI servers show, has no storage. */
export function themeButton(): HTMLElement {
  const button = h('button', { type: 'button' }, 'Dark theme');
  const system = matchMedia('(prefers-color-scheme: dark)');
  let chosen = unlessThrown(() => localStorage.getItem(KEY));
  const isDark = (): boolean => (chosen ? chosen === 'dark' : system.matches);
  const show = (): void => {
    document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
    button.setAttribute('aria-pressed', String(isDark()));
  };
  button.onclick = () => {
    const theme = isDark() ? 'light' : 'dark';
    chosen = theme;
    unlessThrown(() => localStorage.setItem(KEY, theme));
    show();
  };
  system.onchange = show;
  show();
  return button;
}
