import type { Screenshot, Sketch } from '../../../events/finding.js';
import type { DetailedFinding } from '../../detail-findings.js';
import { type Child, h } from './element.js';

/** The element on the green run and now, each as a screenshot or else as a sketch. */
export function beforeAndAfter({ comparison, picture }: DetailedFinding): Child {
  const { recorded, recordedPicture, recordedSketch, found, foundSketch } = comparison ?? {};
  const pane = (title: string, description: string | undefined, view: Child): Child =>
    (description || view) &&
    h('div', {}, h('p', { class: 'label' }, title), view, description && h('p', { class: 'name' }, description));
  const panes = [
    pane('Before', recorded, recordedPicture ? photo(recordedPicture, 'on the green run') : sketch(recordedSketch)),
    pane('Now', found, picture ? photo(picture, 'now') : sketch(foundSketch)),
  ];
  return panes.some(Boolean) && h('div', { class: 'comparison' }, panes);
}

function photo(picture: Screenshot, when: string): Child {
  const image = ({ type, base64 }: Screenshot, alt: string): HTMLElement =>
    h('img', { src: `data:${type === 'image/png' ? type : 'image/jpeg'};base64,${base64}`, alt, loading: 'lazy' });
  const closeUp = picture.closeUp;
  const page = image(picture, `The page ${when}`);
  const first = closeUp ? image(closeUp, `The page ${when}, around the outlined element`) : page;
  const view = h('div', { class: 'picture', tabindex: 0 }, first);
  const toggle = h('button', { type: 'button', class: 'link', 'aria-pressed': 'false' }, 'Whole page');
  toggle.onclick = () => {
    const isWhole = view.classList.toggle('whole');
    toggle.setAttribute('aria-pressed', String(isWhole));
    view.replaceChildren(isWhole ? page : first);
  };
  // Older logs do not say, and have every field masked.
  const masks = picture.isMasked !== false && ' · Grey boxes mask fields and typed text.';
  return h('figure', {}, view, h('figcaption', { class: 'muted' }, toggle, masks));
}

function sketch(given: Sketch | undefined): Child {
  if (!given) return undefined;
  const { kind, text, heading, before, after } = given;
  const shape = ['control', 'toggle', 'content'].includes(kind) ? kind : 'field';
  const row = [before, h('span', { class: `subject ${shape}` }, text), after].map(
    (part) => part && h('span', {}, part),
  );
  return h(
    'figure',
    {},
    h('div', { class: 'sketch' }, heading && h('strong', {}, heading), h('p', {}, row)),
    h('figcaption', { class: 'muted' }, 'A sketch, with the texts next to it.'),
  );
}
