import { patchOfSome } from '../../../patch/patch-of-some.js';
import { plural } from '../../../portable/text.js';
import type { ReportData, ShownEdit } from '../report-data.js';
import type { CardList } from './card-list.js';
import { type Child, h } from './element.js';

const COPIED_MS = 3000;

/** Stays in view, and gives the ticked edits as a command or as a patch. */
export function applyBar({ patch, folder }: ReportData, cards: CardList): Child {
  const boxes = cards.rows.flatMap(({ card: { edit }, element }) => {
    const box = element.querySelector('input');
    return box && edit ? { box, edit } : [];
  });
  if (boxes.length === 0) return undefined;
  const ticked = (): ShownEdit[] => boxes.filter(({ box }) => box.checked).map(({ edit }) => edit);
  const isWholePatch = (): boolean => boxes.every(({ box, edit }) => box.checked === edit.isInPatch);
  const commandText = (): string => ['npx --no playwright-heal apply', ...ticked().map(({ id }) => id)].join(' ');
  const patchText = (): string | undefined => {
    if (isWholePatch()) return patch;
    return folder === undefined ? undefined : patchOfSome(ticked(), patch, folder);
  };

  const count = h('strong', {});
  const gitApply = h('code', {});
  const buttons = [copyButton('Copy command', commandText, 'primary'), copyButton('Copy patch', patchText, '')];
  const toggle = h('button', { type: 'button' });
  const update = (): void => {
    const edits = ticked();
    count.textContent = `${edits.length} of ${plural(boxes.length, 'edit')} ticked`;
    gitApply.textContent = `git apply${edits.every(({ isInPatch }) => isInPatch) ? '' : ' --unidiff-zero'}`;
    toggle.textContent = edits.length > 0 ? 'Untick all' : 'Tick the heals';
    for (const button of buttons) button.disabled = edits.length === 0;
  };
  toggle.onclick = () => {
    const isEmpty = ticked().length === 0;
    for (const { box, edit } of boxes) box.checked = isEmpty && edit.isInPatch;
    update();
  };
  cards.element.addEventListener('change', update);
  update();
  const how = ['Run the command in the project, or give the patch to ', gitApply, " in the repository's root."];
  return h('aside', { class: 'apply', 'aria-label': 'Apply' }, count, buttons, toggle, h('p', { class: 'muted' }, how));
}

function copyButton(label: string, textOf: () => string | undefined, look: string): HTMLButtonElement {
  const button = h('button', { type: 'button', class: look, 'aria-live': 'polite' }, label);
  button.onclick = async () => {
    const text = textOf();
    if (text === undefined) button.textContent = 'No patch of these: use the command';
    else button.textContent = (await copy(text)) ? 'Copied' : 'The browser refused to copy';
    setTimeout(() => button.replaceChildren(label), COPIED_MS);
  };
  return button;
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
