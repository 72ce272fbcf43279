// Questions that any driver can answer, from its snapshot where it has no cheaper way.
import { hash } from '../portable/text.js';
import { splitAtFrame } from '../selector/locator.js';
import type { Markup, PageFacts, Survey, WholePage } from '../snapshot/facts.js';
import { readSnapshot } from '../snapshot/read-snapshot.js';
import type { TooLarge } from '../snapshot/snapshot.js';
import type { Cursor, Status } from './capabilities.js';
import type { Driver, FramePath, Ref } from './driver.js';

/** The facts of every element in a frame. */
export async function readPage(driver: Driver, frame: FramePath): Promise<WholePage | TooLarge | undefined> {
  const snapshot = await driver.snapshot(frame);
  return !snapshot || 'tooMany' in snapshot ? snapshot : readSnapshot(snapshot);
}

export const refsOf = async (driver: Driver, selector: string): Promise<Ref[] | undefined> =>
  (await driver.resolve([selector]))[0];

export const refsOfScope = async (driver: Driver, scope: string): Promise<Ref[] | undefined> =>
  (await driver.resolve([scope], { asScopes: true }))[0];

/** A selector's first match, with its page. */
export async function describeMatch(driver: Driver, selector: string): Promise<Survey | undefined> {
  if (driver.shortcuts) return driver.shortcuts.describe(selector);
  const [first] = (await refsOf(driver, selector)) ?? [];
  const page = await pageOf(driver, frameOf(driver, selector));
  return page && { ...page, elements: page.elements.filter(({ ref }) => ref === first) };
}

export async function describePage(driver: Driver, frame: FramePath): Promise<PageFacts | undefined> {
  return (await (driver.shortcuts ? driver.shortcuts.describe(frame) : pageOf(driver, frame)))?.page;
}

/** Without a list of mutations, each structure that the page has not had before counts as a new kind of change. */
export async function statusOf(driver: Driver, frame: FramePath, after?: Cursor): Promise<Status | undefined> {
  if (driver.mutations) return driver.mutations.status(frame, after);
  const page = await pageOf(driver, frame);
  if (!page) return undefined;
  const structure = hash(page.skeleton.map(([depth, names]) => `${depth} ${names}`).join());
  const cursor = { document: driver.location().documents, change: 0 };
  return { cursor, changes: [structure], isLoading: false, indicators: [] };
}

/** The page's texts and the values of its attributes, one on each line. */
export async function allTextOf(driver: Driver, frame: FramePath): Promise<string | undefined> {
  const page = await pageOf(driver, frame);
  const lines = page?.elements.flatMap((it) => [
    it.text,
    it.before,
    it.after,
    ...Object.values(it.attrs),
    ...it.classes,
  ]);
  return page && [...new Set([page.page.title, ...(lines ?? [])])].join('\n');
}

/** The tokens that are neither in an attribute nor in the text of the page. */
export async function missingFromPage(driver: Driver, frame: FramePath, tokens: string[]): Promise<string[]> {
  const page = await pageOf(driver, frame);
  if (!page) return [];
  const values = new Set(page.elements.flatMap(({ attrs, classes }) => [...Object.values(attrs), ...classes]));
  const text = page.elements.map((element) => element.text.toLowerCase()).join(' ');
  return tokens.filter((token) => !values.has(token) && !text.includes(token.toLowerCase()));
}

/** Whether any of a selector's matches is in the element `outer`. */
export async function liesIn(driver: Driver, selector: string, outer: Ref): Promise<boolean> {
  const refs = (await refsOf(driver, selector)) ?? [];
  const page = await pageOf(driver, frameOf(driver, selector));
  return page !== undefined && refs.some((ref) => lineageOf(page, ref).includes(outer));
}

/** The element, or its nearest ancestor that shows, unless that is the whole page. */
export async function shownAround(driver: Driver, frame: FramePath, ref: Ref): Promise<Markup | undefined> {
  const page = await pageOf(driver, frame);
  const line = page ? lineageOf(page, ref).map((step) => page.elements.find((it) => it.ref === step)) : [];
  const shown = line.find((step) => step?.visible);
  return shown?.role === 'main' ? undefined : shown;
}

function lineageOf({ elements, ancestors }: WholePage, ref: Ref): Ref[] {
  const line = [ref];
  for (let step = ancestors[elements.find((it) => it.ref === ref)?.up ?? -1]; step; step = ancestors[step.up])
    line.push(step.ref);
  return line;
}

async function pageOf(driver: Driver, frame: FramePath): Promise<WholePage | undefined> {
  const page = await readPage(driver, frame);
  return page && 'tooMany' in page ? undefined : page;
}

const frameOf = (driver: Driver, selector: string): FramePath => splitAtFrame(driver.dialect.parse(selector)).frame;
