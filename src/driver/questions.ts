// Questions that any driver can answer, from its snapshot where it has no cheaper way.

import { LIMITS } from '../portable/limits.js';
import { hash } from '../portable/text.js';
import { splitAtFrame } from '../selector/locator.js';
import type { Markup, PageFacts, Survey, WholePage } from '../snapshot/facts.js';
import { markupOf, PageReader } from '../snapshot/page-reader.js';
import { readSnapshot } from '../snapshot/read-snapshot.js';
import type { TooLarge } from '../snapshot/snapshot.js';
import { SnapshotTree } from '../snapshot/snapshot-tree.js';
import { TextReader, tidy } from '../snapshot/text-reader.js';
import { holds, lineOf, type TreeElement } from '../snapshot/tree.js';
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
  const refs = await refsOf(driver, selector);
  const tree = refs && (await treeOf(driver, frameOf(driver, selector)));
  const first = tree?.elementOf(refs?.[0]);
  return tree && new PageReader(tree).survey(first ? [first] : []);
}

export async function describePage(driver: Driver, frame: FramePath): Promise<PageFacts | undefined> {
  if (driver.shortcuts) return (await driver.shortcuts.describe(frame))?.page;
  const tree = await treeOf(driver, frame);
  return tree && new PageReader(tree).survey([]).page;
}

/** Without a list of mutations, each structure that the page has not had before counts as a new kind of change. */
export async function statusOf(driver: Driver, frame: FramePath, after?: Cursor): Promise<Status | undefined> {
  if (driver.mutations) return driver.mutations.status(frame, after);
  const tree = await treeOf(driver, frame);
  if (!tree) return undefined;
  const structure = tree.elements.map((element) => [element.tag, element.elementCount, element.is('invisible')]);
  const cursor = { document: driver.location().documents, change: 0 };
  return { cursor, changes: [hash(structure.join())], isLoading: false, indicators: [] };
}

/** The page's texts and the values of its attributes, one on each line. */
export async function allTextOf(driver: Driver, frame: FramePath): Promise<string | undefined> {
  const tree = await treeOf(driver, frame);
  if (!tree) return undefined;
  const { textOf } = new TextReader();
  const ofElements = tree.elements.slice(0, LIMITS.sealedSearch).flatMap((it) => [textOf(it), ...hooksOf(it)]);
  return [...new Set([tree.about().title, ...textsOf(tree).map((text) => tidy(text)), ...ofElements])].join('\n');
}

/** The tokens that are neither in an attribute nor in the text of the page. */
export async function missingFromPage(driver: Driver, frame: FramePath, tokens: string[]): Promise<string[]> {
  const tree = tokens.length > 0 ? await treeOf(driver, frame) : undefined;
  if (!tree) return [];
  const hooks = new Set(tree.elements.flatMap(hooksOf));
  // A snapshot has no blanks between its texts, so none are compared.
  const squeeze = (text: string): string => text.toLowerCase().replace(/\s+/g, '');
  const text = squeeze(textsOf(tree).join(''));
  return tokens.filter((token) => !hooks.has(token) && !text.includes(squeeze(token)));
}

/** Whether any of a selector's matches is in the element `outer`. */
export async function liesIn(driver: Driver, selector: string, outer: Ref): Promise<boolean> {
  const refs = (await refsOf(driver, selector)) ?? [];
  const tree = refs.length > 0 ? await treeOf(driver, frameOf(driver, selector)) : undefined;
  const holder = tree?.elementOf(outer);
  return holder !== undefined && refs.flatMap((ref) => tree?.elementOf(ref) ?? []).some((it) => holds(holder, it));
}

/** The element, or its nearest ancestor that shows, unless that is the whole page. */
export async function shownAround(driver: Driver, frame: FramePath, ref: Ref): Promise<Markup | undefined> {
  const tree = await treeOf(driver, frame);
  const element = tree?.elementOf(ref);
  const shown = element && lineOf(element).find((step) => !step.is('invisible'));
  return shown?.parent && shown !== tree?.body && shown.nativeRole !== 'main' ? markupOf(shown) : undefined;
}

async function treeOf(driver: Driver, frame: FramePath): Promise<SnapshotTree | undefined> {
  const snapshot = await driver.snapshot(frame);
  return !snapshot || 'tooMany' in snapshot ? undefined : new SnapshotTree(snapshot);
}

const textsOf = (tree: SnapshotTree): string[] => tree.nodes.flatMap((node) => (node.isText ? node.text : []));

const hooksOf = ({ attrs, classes }: TreeElement): string[] => [...Object.values(attrs), ...classes];

const frameOf = (driver: Driver, selector: string): FramePath => splitAtFrame(driver.dialect.parse(selector)).frame;
