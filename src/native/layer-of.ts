import type { Layer } from '../driver/capabilities.js';
import { markupOf, PageReader } from '../snapshot/page-reader.js';
import { isControl, isField, isHeading } from '../snapshot/roles.js';
import { closest, holds, type TreeElement } from '../snapshot/tree.js';
import type { Screen } from './screen.js';

/** The dialog that is open on a screen. `isUsed` tells whether the test has acted on an element. */
export function layerOf(screen: Screen, isUsed: (element: TreeElement) => boolean): Layer | undefined {
  const { modal } = screen.tree;
  if (!modal) return undefined;
  const { names } = new PageReader(screen.tree);
  const inside = screen.shown.filter((element) => holds(modal, element));
  const textIn = (elements: TreeElement[]): string =>
    elements
      .map((it) => screen.widgetOf(it).text)
      .join(' ')
      .trim();
  const worded = inside.filter((element) => screen.widgetOf(element).text.trim());
  const speakers = worded.filter((element) => !closest(element, isControl));
  const around = inside.filter(
    (element) => speakers.length > 0 && speakers.every((speaker) => holds(element, speaker)),
  );
  const hooksOf = (elements: TreeElement[]): string =>
    elements.flatMap(({ role, attrs }) => [role, attrs.id ?? '', attrs['data-testid'] ?? '']).join(' ');
  return {
    markup: markupOf(modal),
    text: textIn(worded),
    prose: textIn(speakers),
    title: textIn([speakers.find(isHeading) ?? speakers[0] ?? []].flat()),
    hints: hooksOf(around),
    tones: hooksOf(inside.filter((element) => speakers.some((speaker) => holds(element, speaker)))),
    controls: inside
      .filter((element) => isControl(element) && !element.is('disabled'))
      .map((control) => ({ ...markupOf(control), name: names.nameOf(control), icon: '' })),
    frames: [],
    fields: inside.filter((element) => isField(element) && element.kind === 'field').length,
    painted: true,
    hovered: false,
    used: inside.some(isUsed),
    coversPopup: false,
    asksPermission: screen.widgetOf(modal).asksPermission,
  };
}
