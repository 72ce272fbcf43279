import { parseDocument } from 'htmlparser2';
import type { Ref } from '../driver/driver.js';
import type { SearchPart } from '../selector/searches/syntax.js';
import type { Way } from '../selector/wdio/written.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { SnapshotTree } from '../snapshot/snapshot-tree.js';
import type { TreeElement } from '../snapshot/tree.js';
import { NATIVE_ADDRESS } from './address.js';
import { readAndroid } from './android.js';
import { findNodes } from './find-nodes.js';
import { readIos } from './ios.js';
import { childrenOf, type SourceNode, type Widget } from './widget.js';

/** One page source of a native app. */
export class Screen {
  readonly snapshot: Snapshot = { title: '', address: NATIVE_ADDRESS, nodes: [] };
  readonly tree: SnapshotTree;
  private readonly root: SourceNode;
  private readonly refs = new Map<SourceNode, Ref>();
  private readonly widgets = new Map<Ref, Widget>();

  /**
   * A page source names no widget, so one is known by its place, its hooks and its words. `known` has the refs that
   * earlier screens have given out. Real sources are not always well-formed, and the parser is content with that.
   */
  constructor(source: string, known: Map<string, Ref> = new Map()) {
    const [root] = childrenOf(parseDocument(source, { xmlMode: true }));
    if (!root) throw new Error('the page source has no element');
    this.root = root;
    const read = root.name === 'hierarchy' ? readAndroid : readIos;
    const { nodes } = this.snapshot;
    const add = (node: SourceNode, parent: number, path: string): void => {
      const widget = read(node);
      if (!widget) return;
      const { text, isOn: _, scrolls: __, isBusy: ___, asksPermission: ____, ...traits } = widget;
      const name = JSON.stringify([path, widget.tag, widget.attrs, widget.box, text]);
      const ref = known.get(name) ?? known.size + 1;
      known.set(name, ref);
      this.refs.set(node, ref);
      this.widgets.set(ref, widget);
      const index = nodes.push({ ...traits, ref, parent }) - 1;
      if (text.trim()) nodes.push({ parent: index, text });
      if (/^(dialog|menu)$/.test(widget.role ?? '') && !widget.states?.includes('invisible')) this.snapshot.modal = ref;
      if (widget.level === 1) this.snapshot.title ||= text;
      for (const [place, child] of childrenOf(node).entries()) add(child, index, `${path}.${place}`);
    };
    add(root, -1, '');
    this.tree = new SnapshotTree(this.snapshot);
  }

  /** The elements that show, in reading order. */
  get shown(): TreeElement[] {
    return this.tree.elements.filter((element) => !element.is('invisible'));
  }

  widgetOf({ ref }: TreeElement): Widget {
    return this.widgets.get(ref) as Widget;
  }

  /** What the parts of a selector find. */
  async find(parts: SearchPart<Way>[]): Promise<TreeElement[]> {
    const isShown = (node: SourceNode): boolean => this.elementOf(node)?.is('invisible') === false;
    return (await findNodes(this.root, parts, isShown)).flatMap((node) => this.elementOf(node) ?? []);
  }

  private elementOf(node: SourceNode): TreeElement | undefined {
    return this.tree.elementOf(this.refs.get(node));
  }
}
