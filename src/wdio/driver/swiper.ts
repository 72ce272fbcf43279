import type { Scroller, Scrolling } from '../../driver/capabilities.js';
import type { FramePath } from '../../driver/driver.js';
import type { Screen } from '../../native/screen.js';
import type { Box } from '../../snapshot/facts.js';
import { markupOf } from '../../snapshot/page-reader.js';
import { holds, type TreeElement } from '../../snapshot/tree.js';
import type { Browser } from '../api.js';
import type { PageSource } from './page-source.js';
import { swipe } from './touch.js';

const REACH = 0.7; // The share of a container's height that a swipe may cross. Bars and the system's gestures are at its edges.
const SHORTEST_SWIPE = 48; // Pixels. A shorter one may be taken for a tap.

/** Scrolls by swipes. A page source tells no position, so that is counted from where a search began. */
export class Swiper implements Scrolling {
  private readonly positions = new Map<number, number>();

  constructor(
    private readonly browser: Browser,
    private readonly source: PageSource,
  ) {}

  async scrollers(): Promise<Scroller[]> {
    const screen = await this.source.read();
    const { modal } = screen.tree;
    this.positions.clear();
    return screen.shown
      .filter((element) => screen.widgetOf(element).scrolls && (!modal || holds(modal, element)))
      .filter(({ box }) => REACH * box[3] > SHORTEST_SWIPE)
      .sort((a, b) => b.box[2] * b.box[3] - a.box[2] * a.box[3])
      .map((element) => ({ ...markupOf(element), axis: 'top', position: 0, window: REACH * element.box[3] }));
  }

  async scrollTo(_: FramePath, { ref, window }: Scroller, wanted: number): Promise<number> {
    let position = this.positions.get(ref) ?? 0;
    for (let isOnItsWay = true; isOnItsWay && Math.abs(wanted - position) >= SHORTEST_SWIPE; ) {
      const distance = Math.max(-window, Math.min(window, wanted - position));
      const moved = await this.swipeBy(ref, distance);
      position += moved;
      isOnItsWay = moved * distance > 0 && Math.abs(moved) >= SHORTEST_SWIPE / 2;
    }
    this.positions.set(ref, position);
    return position;
  }

  /** Gives how far the container has moved. One that has left the screen is not swiped. */
  private async swipeBy(ref: number, distance: number): Promise<number> {
    const before = await this.source.read();
    const container = before.tree.elementOf(ref);
    if (!container) return 0;
    await swipe(this.browser, container.box, distance);
    this.source.forget();
    const was = placesIn(before, ref);
    const is = placesIn(await this.source.read(), ref);
    // What the container's edge cuts off has another height, and has moved by less.
    const shifts = [...was].flatMap(([words, [, top, , height]]) => {
      const box = is.get(words);
      return box?.[3] === height ? top - box[1] : [];
    });
    // A pinned header does not move. With no text in common, the whole container has.
    return shifts.length > 0 ? (shifts.find((shift) => shift * distance > 0) ?? 0) : is.size > 0 ? distance : 0;
  }
}

/** Where each text or name is that a container has only once. */
function placesIn(screen: Screen, ref: number): Map<string, Box> {
  const container = screen.tree.elementOf(ref);
  const wordsOf = (element: TreeElement): string => screen.widgetOf(element).text || (element.name ?? '');
  const worded = screen.shown.filter((element) => container && holds(container, element) && wordsOf(element));
  const all = worded.map(wordsOf);
  const isSingle = (words: string): boolean => all.indexOf(words) === all.lastIndexOf(words);
  return new Map(worded.filter((it) => isSingle(wordsOf(it))).map((element) => [wordsOf(element), element.box]));
}
