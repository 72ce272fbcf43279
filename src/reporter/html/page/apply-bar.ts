import { patchOfSome } from '../../../patch/patch-of-some.js';
import { unlessThrown } from '../../../portable/errors.js';
import { plural } from '../../../portable/text.js';
import type { ReportData, ShownEdit } from '../report-data.js';
import type { CardList } from './card-list.js';
import { type Child, h } from './element.js';

/** Stays in view, and gives the ticked edits as a command or as a patch. No button moves or changes its words. */
export function applyBar({ patch, folder, run }: ReportData, cards: CardList): Child {
  const boxes = cards.rows.flatMap(({ card: { edit }, element }) => {
    const box = element.querySelector('input');
    return box && edit ? { box, edit } : [];
  });
  if (boxes.length === 0) return undefined;
  const ticked = (): ShownEdit[] => boxes.filter(({ box }) => box.checked).map(({ edit }) => edit);
  const commandText = (): string => ['npx --no playwright-heal apply', ...ticked().map(({ id }) => id)].join(' ');
  const patchText = (): string | undefined => {
    if (ticked().length === run.fixes.total && ticked().every(({ isInPatch }) => isInPatch)) return patch;
    return folder === undefined ? undefined : patchOfSome(ticked(), patch, folder);
  };
  const gitApply = (): string => `git apply${ticked().every(({ isInPatch }) => isInPatch) ? '' : ' --unidiff-zero'}`;

  const count = h('strong', {});
  const note = h('span', { 'aria-live': 'polite' });
  const copyButton = (
    label: string,
    look: string,
    textOf: () => string | undefined,
    use: () => string,
  ): HTMLButtonElement => {
    const button = h('button', { type: 'button', class: look }, label);
    button.onclick = async () => {
      const text = textOf();
      if (text === undefined) note.textContent = 'These edits make no patch. Copy the command.';
      else note.textContent = (await copy(text)) ? `Copied. ${use()}` : 'The browser refused to copy.';
    };
    return button;
  };
  const buttons = [
    copyButton('Copy command', 'primary', commandText, () => 'Run it in the project.'),
    copyButton('Copy patch', '', patchText, () => `Use ${gitApply()} in the repository's root.`),
  ];
  const all = h('input', { type: 'checkbox', autocomplete: 'off' });
  const heals = boxes.filter(({ edit }) => edit.isInPatch);
  const show = (): void => {
    count.textContent = `${ticked().length} of ${plural(boxes.length, 'edit')} ticked.`;
    note.textContent = '';
    all.checked = heals.every(({ box }) => box.checked);
    all.indeterminate = !all.checked && heals.some(({ box }) => box.checked);
    for (const button of buttons) button.disabled = ticked().length === 0;
  };

  // A sandboxed page, as some CI servers show, has no storage.
  const key = `playwright-heal-ticks-${run.runId}`;
  const restore = (): void => {
    const kept = unlessThrown(() => localStorage.getItem(key))?.split(' ');
    for (const { box, edit } of boxes) box.checked = kept?.includes(edit.id) ?? edit.isInPatch;
    show();
  };
  const onChange = (): void => {
    const ids = ticked().map(({ id }) => id);
    unlessThrown(() => localStorage.setItem(key, ids.join(' ')));
    show();
  };
  all.onchange = () => {
    for (const { box } of heals) box.checked = all.checked;
    onChange();
  };
  cards.element.addEventListener('change', onChange);
  restore();

  const bar = h(
    'aside',
    { class: 'apply', 'aria-label': 'Apply' },
    h('p', {}, count, ' ', note),
    buttons,
    heals.length > 0 && h('label', { class: 'tick' }, all, 'All heals'),
  );
  // What takes the focus is scrolled clear of the bar.
  const keepClear = (): void => document.documentElement.style.setProperty('--bar', `${bar.offsetHeight}px`);
  new ResizeObserver(keepClear).observe(bar);
  return bar;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A CI server on plain HTTP has no clipboard API.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill, { once: true });
    const isCopied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return isCopied;
  }
}
