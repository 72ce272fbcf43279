import type { ElementState, TracedDocument, TracedElement, TracedNode } from '../../dom/rebuild.js';
import { ExplainedError } from '../../portable/errors.js';
import type { FrameState, Moment } from './read-trace.js';
import { LONGEST_LINE, MEGABYTE } from './thresholds.js';
import { entryOf, type Snapshot } from './trace-events.js';

const MOST_NODES = 500_000; // In one snapshot. Snapshots quote each other, so a small one can stand for any number.

/** A page as it is to be rebuilt. */
export interface Expanded {
  document: TracedDocument;
  /** The snapshot says which elements its call found. */
  hasTargets: boolean;
}

/** Asks for a changed style sheet: the entry of the zip that holds it follows, after the sheet's own address. */
export const CHANGED_SHEET = 'playwright-heal-sheet=';

/** A page may not load a `file:` address, and it must not. What the trace holds of one is served from here. */
export const servedAt = (url: string): string => url.replace(/^file:\/\/[^/]*/i, 'http://file.invalid');

/**
 * Makes a whole tree of a snapshot, with its frames, and without anything that could run or lead elsewhere. A node is
 * a text, `[name, attributes, ...children]`, or `[[back, index]]` for a node that was written before.
 */
export function expandSnapshot(moment: Moment, main: FrameState): Expanded {
  const expansion = new Expansion(moment);
  try {
    return { document: expansion.document(main), hasTargets: expansion.hasTargets };
  } catch (error) {
    // A node that holds itself overflows the stack.
    throw error instanceof RangeError ? damaged() : error;
  }
}

const NOTE = '__playwright_';
const LOADING = /^(meta|base|link|i?frame)$/i;
const damaged = (): Error => new ExplainedError('it is damaged: a snapshot cannot be put together');

class Expansion {
  hasTargets = false;
  private nodes = 0;
  private readonly entered = new Set<FrameState>();
  private readonly unpacked = new Map<Snapshot, { html: unknown; nodes: unknown[] }>();
  private unpackedSize = 0;

  constructor(private readonly moment: Moment) {}

  document(frame: FrameState): TracedDocument {
    this.entered.add(frame);
    const { doctype, frameUrl: url } = frame.snapshot;
    const within: Within = { frame, base: url, defined: [] };
    const [root] = this.expand(this.unpack(frame.snapshot).html, frame.index, within);
    if (typeof root !== 'object') throw damaged();
    return { hasDoctype: doctype !== undefined, root, defined: within.defined, url };
  }

  private unpack(snapshot: Snapshot): { html: unknown; nodes: unknown[] } {
    const known = this.unpacked.get(snapshot);
    if (known) return known;
    this.unpackedSize += snapshot.html.size;
    if (this.unpackedSize > LONGEST_LINE)
      throw new ExplainedError(`a snapshot in it, with those that it quotes, has over ${LONGEST_LINE / MEGABYTE} MB`);
    const html = snapshot.html.unpack();
    const tree = { html, nodes: nodesOf(html) };
    this.unpacked.set(snapshot, tree);
    return tree;
  }

  /** A shadow root or an adopted style sheet is written as a child, and goes to `parent` instead. */
  private expand(node: unknown, at: number, within: Within, parent?: TracedElement): TracedNode[] {
    if (++this.nodes > MOST_NODES) throw new ExplainedError(`a snapshot in it has more than ${MOST_NODES} nodes`);
    if (typeof node === 'string') return [node];
    if (!Array.isArray(node)) throw damaged();
    const [name, given = {}, ...inside] = node as unknown[];
    if (Array.isArray(name)) {
      const earlier = at - Number(name[0]);
      const snapshot = earlier <= at ? within.frame.history[earlier] : undefined;
      return this.expand(snapshot && this.unpack(snapshot).nodes[Number(name[1])], earlier, within, parent);
    }
    if (typeof name !== 'string' || typeof given !== 'object' || given === null) throw damaged();
    if (/(^|:)script$/i.test(name)) return [];
    // The browser would take `SRC` for `src`, and `redirect` would not.
    const spell = (key: string): string => (LOADING.test(name) ? key.toLowerCase() : key);
    const attrs = new Map(Object.entries(given).map(([key, value]) => [spell(key), String(value)]));
    const element: TracedElement = { name, attrs: [], children: [], state: stateOf(attrs, within.frame.snapshot) };
    this.hasTargets ||= element.state.isTarget === true;
    within.defined.push(...(attrs.get(`${NOTE}custom_elements__`)?.split(',') ?? []));
    this.redirect(element, attrs, within);
    element.attrs = [...attrs].flatMap(([key, value]) =>
      key.startsWith(NOTE) ? [] : [[key, /^on/i.test(key) ? '' : value]],
    );
    element.children = inside.flatMap((child) => this.expand(child, at, within, element));

    const sheet = attrs.get(`${NOTE}style_sheet_`);
    if (parent && sheet !== undefined) parent.sheets = [...(parent.sheets ?? []), sheet];
    else if (parent && attrs.has(`${NOTE}shadow_root_`))
      parent.shadow = { children: element.children, sheets: element.sheets ?? [] };
    else return [element];
    return [];
  }

  /** Points what an element would load at the trace. */
  private redirect(element: TracedElement, attrs: Map<string, string>, within: Within): void {
    const tag = element.name.toLowerCase();
    if (tag === 'meta') attrs.delete('http-equiv');
    if (tag === 'base' && attrs.has('href')) {
      within.base = resolve(attrs.get('href'), within.base);
      attrs.set('href', servedAt(within.base));
    }
    if (tag === 'link') {
      const isSheet = /^\s*stylesheet\s*$/i.test(attrs.get('rel') ?? '');
      const url = resolve(attrs.get('href'), within.base).replace(/#.*/s, '');
      const changed = changedSheet(within.frame, url);
      attrs.set('rel', isSheet ? 'stylesheet' : '');
      if (changed) attrs.set('href', `${servedAt(url)}${url.includes('?') ? '&' : '?'}${CHANGED_SHEET}${changed}`);
    }
    if (tag !== 'iframe' && tag !== 'frame') return;
    const inner = this.moment.frames.get(attrs.get('src')?.replace('/snapshot/', '') ?? '');
    for (const key of ['src', 'srcdoc', 'sandbox']) attrs.delete(key);
    if (!inner || this.entered.has(inner)) return;
    element.content = this.document(inner);
    // A snapshot has no `src` as it was written. The frame's address is the nearest thing, mostly without its origin.
    const { url } = element.content;
    const origin = resolve('/', within.frame.snapshot.frameUrl);
    if (tag === 'iframe' && /^https?:/.test(url) && url !== within.frame.snapshot.frameUrl)
      attrs.set('src', url.startsWith(origin) ? url.slice(origin.length - 1) : url);
  }
}

/** The document that a node is in. */
interface Within {
  frame: FrameState;
  base: string;
  defined: string[];
}

const resolve = (address: string | undefined, base: string): string =>
  URL.canParse(address ?? '', base) ? new URL(address ?? '', base).href : base;

function changedSheet({ snapshot, history, index }: FrameState, url: string): string | undefined {
  const changeIn = (of: Snapshot | undefined): Snapshot['resourceOverrides'][number] | undefined =>
    of?.resourceOverrides.find((sheet) => sheet.url === url);
  const latest = changeIn(snapshot);
  const change = latest?.ref ? changeIn(history[index - latest.ref]) : latest;
  return change && entryOf(change);
}

function stateOf(attrs: Map<string, string>, { callId }: Snapshot): ElementState {
  const note = (name: string): string | undefined => attrs.get(NOTE + name);
  const [value, checked, selected, dialog] = ['value_', 'checked_', 'selected_', 'dialog_open_'].map(note);
  const [left, top] = ['scroll_left_', 'scroll_top_'].map(note);
  // Format 8 names the call in the mark, and leaves those of earlier calls in place.
  const isTarget = note('target__') === '' || note('target__') === callId;
  return {
    ...(value !== undefined && { value }),
    ...(checked && { checked: checked === 'true' }),
    ...(selected && { selected: selected === 'true' }),
    ...(dialog && { opened: dialog === 'modal' ? 'modal' : 'dialog' }),
    ...(note('popover_open_') && { opened: 'popover' }),
    ...((left || top) && { scroll: [Number(left ?? 0), Number(top ?? 0)] }),
    ...(isTarget && { isTarget }),
  };
}

/** The nodes that a snapshot spells out, in the order in which later ones count them: children before their parent. */
function nodesOf(html: unknown): unknown[] {
  const nodes: unknown[] = [];
  const add = (node: unknown): void => {
    const isElement = Array.isArray(node) && typeof node[0] === 'string';
    if (isElement) node.slice(2).forEach(add);
    if (isElement || typeof node === 'string') nodes.push(node);
  };
  add(html);
  return nodes;
}
