import { plural } from '../../../portable/text.js';
import type { ReportData } from '../report-data.js';
import { h } from './element.js';
import { trendChart } from './trend-chart.js';

export function pageHeader({ run, patch, trend }: ReportData): HTMLElement {
  const { tests, fixes, tokens } = run;
  const facts = [
    `Run ${run.status === 'timedout' ? 'timed out' : run.status}`,
    `${tests.passed} of ${plural(tests.total, 'test')} passed${tests.healed > 0 ? `, ${tests.healed} with a heal` : ''}`,
    run.mode === 'observe' && 'observe mode',
    new Date(run.startedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }),
    run.commit?.slice(0, 7),
    tokens.calls > 0 && `${plural(tokens.total, 'model token')}`,
  ];
  const tile = (name: string, count: number, label = name): HTMLElement =>
    h('div', { class: `tile ${count > 0 ? name : ''}` }, h('strong', {}, String(count)), label);
  return h(
    'header',
    {},
    h(
      'div',
      { class: 'title' },
      h('div', {}, h('h1', {}, 'playwright-heal'), h('p', { class: 'muted' }, facts.filter(Boolean).join(' · '))),
      patch && copyButton(patch),
      themeButton(),
    ),
    h(
      'div',
      { class: 'tiles' },
      tile('refused', run.refused),
      tile('warning', run.warnings, run.warnings === 1 ? 'warning' : 'warnings'),
      tile('healed', run.healed),
      run.proposed > 0 && tile('proposed', run.proposed),
      tile(
        'fixes',
        fixes.total,
        `${fixes.total === 1 ? 'fix' : 'fixes'} in ${plural(run.affectedFiles.length, 'file')}`,
      ),
      trendChart(trend),
    ),
    run.degraded.map(({ part, reason }) =>
      h('p', { class: 'degraded' }, h('strong', {}, `Degraded (${part}): `), reason),
    ),
  );
}

function copyButton(patch: string): HTMLElement {
  const button = h('button', { type: 'button', class: 'primary', 'aria-live': 'polite' }, 'Copy patch');
  button.onclick = async () => {
    button.textContent = (await copy(patch)) ? 'Copied' : 'Not copied: use heal.patch';
    setTimeout(() => button.replaceChildren('Copy patch'), 3000);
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

function themeButton(): HTMLElement {
  const button = h('button', { type: 'button' }, 'Dark theme');
  const set = (isDark: boolean): void => {
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    button.setAttribute('aria-pressed', String(isDark));
  };
  const system = matchMedia('(prefers-color-scheme: dark)');
  set(system.matches);
  system.onchange = () => set(system.matches);
  button.onclick = () => set(document.documentElement.dataset.theme !== 'dark');
  return button;
}
