import type { Driver, FramePath } from '../driver/driver.js';
import type { Look } from '../driver/look.js';
import { readPage } from '../driver/questions.js';
import type { TestContext } from '../engine/step.js';
import type { Arrival } from '../events/experiment.js';
import { findsExactly } from '../locate/match-on-page.js';
import { restsOnData } from '../locate/write/rests-on-data.js';
import { type SeenElement, withLineage } from '../match/element-record.js';
import { type Query, queryCall } from '../selector/locator.js';

const MOST = { tried: 12, kept: 2 }; // Each that is tried costs a query, and each that is kept may cost a run.
const LONGEST_TEXT = 60;
const ITEM_ROLES = /^(listitem|row|option|treeitem|article|gridcell|cell)$/;
const NOTICE_ROLES = /^(status|alert)$/;

/** Where a step is. Its selector is empty if it has none. */
export interface Place {
  driver: Driver;
  selector: string;
  frame: FramePath;
}

interface SeenPage {
  own: Look | undefined;
  /** All of them, since a text is found whether or not it shows. */
  elements: SeenElement[];
}

export async function lookAround(
  { driver, selector, frame }: Place,
  { matchSettings }: TestContext,
): Promise<SeenPage> {
  const page = await readPage(driver, frame);
  return {
    own: selector ? await driver.look(selector) : undefined,
    elements: page && !('tooMany' in page) ? withLineage(page, matchSettings.testIdAttributes) : [],
  };
}

/** What has come to the page, the best to wait for first. Items of a list are left out, since they are data. */
export async function arrivalsSince(before: SeenPage, place: Place, test: TestContext): Promise<Arrival[]> {
  const { driver, frame } = place;
  const { own, elements } = await lookAround(place, test);
  const arrivals: Arrival[] = own?.visible && !before.own?.visible ? [{ of: 'step', isList: own.count > 1 }] : [];
  const earlier = before.elements.map(({ name, text }) => `${name}\n${text}`.toLowerCase()).join('\n');
  const came = elements.flatMap((element) => {
    const query = element.visible && !hasRole(element, ITEM_ROLES) && queryFor(element, earlier);
    return query ? { element, selector: driver.dialect.print([...frame, queryCall(query)]) } : [];
  });
  came.sort((a, b) => rankOf(a.element) - rankOf(b.element));
  for (const { element, selector } of came.slice(0, MOST.tried)) {
    const isData = test.typed.bringsData(selector, '') || restsOnData(driver.dialect, selector, '', element);
    if (arrivals.length < MOST.kept && !isData && (await findsExactly(driver, selector, [element])))
      arrivals.push({ of: 'page', selector });
  }
  return arrivals;
}

/** By its longest stretch of words with no number, if the page did not have those before. */
function queryFor({ role, kind, name, text }: SeenElement, earlier: string): Query | undefined {
  const stretches = (name || text).split(/\S*\d\S*/).map((words) => words.trim());
  const [value = ''] = stretches.sort((a, b) => b.length - a.length);
  if (!/\p{L}{2}/u.test(value) || value.length > LONGEST_TEXT || earlier.includes(value.toLowerCase()))
    return undefined;
  const words = { value, match: 'loose' } as const;
  const isNamed = role === 'heading' || (role && kind !== 'content');
  return isNamed ? { by: 'role', role, name: words, states: [] } : { by: 'text', text: words };
}

const hasRole = (element: SeenElement, roles: RegExp): boolean =>
  [element, ...element.lineage].some(({ role }) => roles.test(role));

/** A notice says that the work is done. A control's words are the app's own, while any other text may be data. */
const rankOf = (element: SeenElement): number =>
  hasRole(element, NOTICE_ROLES) ? 0 : element.kind === 'content' ? 2 : 1;
