import { frameOf, type Situation } from '../../engine/detector.js';
import { now, until } from '../../engine/pause.js';
import { Settling } from '../../engine/settling.js';
import type { TestTrial } from '../../engine/step.js';
import { lastingName } from '../../locate/choosers/guess.js';
import { matchOnPage, type PageMatch } from '../../locate/match-on-page.js';
import { hasSameName, isInside, type SeenElement, titleOf } from '../../match/element-record.js';
import { type Sought, type Way, waysAmong } from '../../match/ways.js';
import { isThere } from '../has-appeared.js';
import { selectorOfNewStep } from '../step-for.js';
import { askWhich } from './ask-which.js';
import { hasClicked } from './move.js';

/** Clicks in all, and in one way. A settings page has about this many tabs. */
const MOST = { clicks: 10, steps: 3 };
const SETTLE = { quietMs: 300, mostMs: 5000 }; // After each click, for a page that may have to load.

export const WALK_MS = MOST.clicks * SETTLE.mostMs;

export const readWith = (situation: Situation): Promise<PageMatch | undefined> =>
  matchOnPage(situation, situation.selector, situation.record).catch(() => undefined);

export function soughtBy({ record, selector, driver }: Situation): Sought {
  const [target] = record?.targets ?? [];
  const words = target
    ? [titleOf(target), target.label, target.context.heading].join(' ')
    : driver.dialect.toCode(selector).replace(/\w+\(|\w+:/g, ' ');
  return { words, target };
}

interface Taken {
  way: Way;
  selector: string;
}

/** Tries ways in the live page, and takes each back that leads nowhere. */
export class Walk {
  private readonly tried = new Set<string>();

  constructor(
    private readonly situation: Situation,
    private readonly trial: TestTrial,
  ) {}

  async through(ways: Way[], start: PageMatch, room: number = MOST.steps): Promise<Taken[] | undefined> {
    for (const way of ways) {
      if (this.tried.size >= MOST.clicks) return undefined;
      const path = await this.take(way, start, room);
      if (path) return path;
    }
    return undefined;
  }

  async askedFor(problem: string, ways: Way[], start: PageMatch): Promise<Taken[] | undefined> {
    const left = ways.filter(({ element }) => !this.tried.has(lastingName([element])));
    const chosen = await askWhich(
      this.situation,
      problem,
      left.map(({ element }) => element),
    );
    const way = left.find(({ element }) => element === chosen);
    return way && this.take(way, start, MOST.steps);
  }

  private async take(way: Way, start: PageMatch, room: number): Promise<Taken[] | undefined> {
    const { situation } = this;
    const { driver, test } = situation;
    const name = lastingName([way.element]);
    if (this.tried.has(name)) return undefined;
    this.tried.add(name);
    const before = this.tried.size === 1 ? start : await readWith(situation);
    const element = before && twinOf(way.element, before);
    const selector = element && (await selectorOfNewStep(situation, before, element.ref));
    if (!selector) return undefined;
    const since = now();
    const address = driver.location().page;
    const stopped = this.trial.tries.stopped.length;
    const after = (await this.click(element)) && (await readWith(situation));
    if (after && this.trial.tries.stopped.length === stopped) {
      // A link has left the page that the test was on, and one more step would lose the way back.
      const further =
        room > 1 && (way.kind !== 'link' || room === MOST.steps)
          ? waysAmong(revealed(before, after), soughtBy(situation))
          : [];
      const onward = further.filter(({ kind, similarity }) => kind !== 'link' || similarity > 0 || way.kind === 'menu');
      const rest = (await this.hasArrived(after)) ? [] : await this.through(onward, after, room - 1);
      if (rest) return [{ way, selector }, ...rest];
    }
    await this.takeBack(way, before, address);
    test.timeline.forgetSince(since);
    return undefined;
  }

  /** Another tab may have a button of the same name, which is why the record has a say even if the locator finds it. */
  private async hasArrived({ candidates }: PageMatch): Promise<boolean> {
    const { driver, selector, step, record } = this.situation;
    const look = await driver.look(selector);
    if (!look?.count) return isThere(this.situation, candidates);
    const found = candidates.find(({ elements }) => elements.some(({ ref }) => ref === look.ref));
    const isAnother = record && found?.answer === 'refuse' && !['no-evidence', 'less-alike'].includes(found.why.key);
    return (look.visible || !step.purpose.visible) && !isAnother;
  }

  private async takeBack(way: Way, before: PageMatch, address: string): Promise<void> {
    const { driver } = this.situation;
    if (driver.location().page !== address) {
      await driver.navigation?.goBack().catch(() => {});
      return this.settle();
    }
    if (way.kind === 'menu') return driver.keyboard?.pressEscape().then(() => this.settle());
    const isItsList = (tab: SeenElement): boolean =>
      way.element.lineage.slice(0, 2).some(({ ref }) => isInside(tab, ref));
    const wasOpen = before.question.candidates.find((tab) => tab.attrs['aria-selected'] === 'true' && isItsList(tab));
    const undoing = way.kind === 'disclosure' ? way.element : wasOpen;
    const page = undoing && (await readWith(this.situation));
    const element = page && twinOf(undoing, page);
    if (element) await this.click(element);
  }

  private async click({ ref }: SeenElement): Promise<boolean> {
    const { situation } = this;
    const isClicked = await hasClicked(situation.driver, frameOf(situation), ref);
    if (isClicked) await this.settle();
    return isClicked;
  }

  private async settle(): Promise<void> {
    const { driver, record, selector } = this.situation;
    const settling = new Settling(driver, record);
    await until(SETTLE.mostMs, async () => {
      await settling.look(selector);
      return settling.settledMs >= SETTLE.quietMs;
    });
  }
}

/** A page that has been left and opened again has other refs. */
function twinOf(element: SeenElement, { question: { candidates } }: PageMatch): SeenElement | undefined {
  const isAlike = (other: SeenElement): boolean =>
    other.visible && other.tag === element.tag && other.role === element.role && hasSameName(other, element);
  return candidates.find(({ ref }) => ref === element.ref) ?? candidates.find(isAlike);
}

function revealed(before: PageMatch, after: PageMatch): SeenElement[] {
  const names = new Set(
    before.question.candidates.flatMap((element) =>
      element.visible && element.kind === 'control' ? titleOf(element) : [],
    ),
  );
  return after.question.candidates.filter((element) => !names.has(titleOf(element)));
}
