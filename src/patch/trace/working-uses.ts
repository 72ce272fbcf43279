import type { Node } from '@babel/types';
import type { SourceLocation } from '../../events/link.js';
import type { Use } from '../../events/worker-event.js';
import { addTo } from '../../portable/add-to.js';
import { isFactory } from '../../selector/playwright/calls.js';
import { BY } from '../../selector/selenium/by.js';
import { WDIO_SYNTAX } from '../../selector/wdio/written.js';
import { type Call, isCall, nameOf, unwrap } from '../../syntax/nodes.js';
import type { At, SourceFile } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { valueAt } from '../source/value.js';
import { TextIndex, trigramsIn } from '../text-index.js';
import { lastStringOf } from './trace-query.js';
import { allTexts, PLACEHOLDER, type Text, traceText, UNKNOWN } from './trace-text.js';

interface TracedUse {
  texts: Text[];
  /** Whether some of its selector comes from a place that the source does not tell. */
  isUnexplained: boolean;
}

/** What the working locators that have some text are made of. */
interface Origins {
  nodes: Set<Node>;
  /** The files of those that may have got the text by a way that cannot be followed. */
  unexplainedIn: Set<string>;
}

/** Tells which source the locators that worked in this run rest on. Uses are traced only when they could matter. */
export class WorkingUses {
  readonly #traced = new Map<Use, TracedUse>();
  readonly #calls = new Map<SourceFile, Set<Node | undefined>>();
  readonly #origins = new Map<string, Origins>();
  #sites: Map<string | undefined, SourceLocation[]> | undefined;
  #bySelector: TextIndex<Use> | undefined;
  #nodesOfTyped: Set<Node> | undefined;

  constructor(
    private readonly uses: Use[],
    private readonly sources: Sources,
  ) {}

  /** Whether a working locator was built, or acted on, by this call. */
  goThrough({ source, node }: At): boolean {
    const calls = this.#calls.get(source) ?? this.#callsIn(source);
    this.#calls.set(source, calls);
    return calls.has(node);
  }

  /** Whether a working locator holds this text. `near` are the files through which the stale one went. */
  hold(text: Text, near: string[]): boolean {
    const fragments = fragmentsOf(text).map(withoutEscapes);
    const key = JSON.stringify(fragments);
    const origins = this.#origins.get(key) ?? this.#originsOf(fragments);
    this.#origins.set(key, origins);
    this.#nodesOfTyped ??= this.#nodesOf(this.uses.filter(({ selector }) => selector.includes('‹')));
    if (origins.nodes.has(text.node) || this.#nodesOfTyped.has(text.node)) return true;
    // Only a definition can reach a locator by ways that cannot be followed; an argument is known by its place.
    if (isCall(text.source.parentOf(text.node)) || text.kind === 'reference') return false;
    return near.some((file) => origins.unexplainedIn.has(file));
  }

  #callsIn(source: SourceFile): Set<Node | undefined> {
    this.#sites ??= this.#sitesByPath();
    const sites = new Map(this.#sites.get(source.path)?.map((site) => [`${site.line}:${site.column}`, site]));
    return new Set([...sites.values()].map((site) => source.callAt(site)));
  }

  #sitesByPath(): Map<string | undefined, SourceLocation[]> {
    const byPath = new Map<string | undefined, SourceLocation[]>();
    for (const site of this.uses.flatMap(({ sites }) => sites)) addTo(byPath, this.sources.pathOf(site.file), site);
    return byPath;
  }

  #indexSelectors(): TextIndex<Use> {
    const index = new TextIndex<Use>(trigramsIn);
    for (const use of this.uses) index.add(use, textOf(use));
    return index;
  }

  #originsOf(fragments: string[]): Origins {
    this.#bySelector ??= this.#indexSelectors();
    // The spaces of `By.className('a b')` are not in its selector.
    const words = fragments.flatMap((fragment) => fragment.split(/\s+/));
    const named = this.#bySelector
      .candidates(words)
      .filter((use) => (BY.owns(use.selector) ? words : fragments).every((piece) => textOf(use).includes(piece)));
    const unexplained = named.filter((use) => {
      const { texts, isUnexplained } = this.#trace(use);
      if (!isUnexplained) return false;
      const written = texts
        .filter(({ kind }) => kind !== 'reference')
        .flatMap(fragmentsOf)
        .map(withoutEscapes);
      return !fragments.every((fragment) => written.some((other) => other.includes(fragment)));
    });
    const files = unexplained.flatMap(({ sites }) => sites.map(({ file }) => file));
    return { nodes: this.#nodesOf(named), unexplainedIn: new Set(files) };
  }

  #nodesOf(uses: Use[]): Set<Node> {
    return new Set(uses.flatMap((use) => this.#trace(use).texts.map(({ node }) => node)));
  }

  #trace(use: Use): TracedUse {
    const known = this.#traced.get(use);
    if (known) return known;
    const calls = use.sites.flatMap((site) => this.sources.callAt(site) ?? []);
    const textsOf = ({ source, node }: At<Call>): Text[] =>
      node.arguments
        .flatMap(leavesOf)
        .flatMap((leaf) => allTexts(traceText(valueAt({ source, node: leaf }, this.sources, [], use.sites))));
    const factories = calls.filter(({ node }) => isFactory(nameOf(node.callee)));
    const isUnexplained = (factories.length > 0 ? factories : calls)
      .flatMap(textsOf)
      .some(({ value }) => value.includes(UNKNOWN));
    const traced = { texts: calls.flatMap(textsOf), isUnexplained };
    this.#traced.set(use, traced);
    return traced;
  }
}

/** All the strings that a use is made of are in this. */
const textOf = ({ selector }: Use): string =>
  withoutEscapes((WDIO_SYNTAX.owns(selector) && lastStringOf(selector)) || selector);

function leavesOf(argument: Node): Node[] {
  const node = unwrap(argument);
  if (node.type === 'ArrayExpression') return node.elements.flatMap((element) => (element ? leavesOf(element) : []));
  if (node.type !== 'ObjectExpression') return node.type === 'BooleanLiteral' ? [] : [node];
  return node.properties.flatMap((entry) => (entry.type === 'ObjectProperty' ? leavesOf(entry.value) : [entry]));
}

function fragmentsOf(text: Text): string[] {
  const pieces = text.kind === 'template' ? text.gaps.map((gap) => gap.text) : text.value.split(UNKNOWN);
  return pieces.flatMap((piece) => piece.split(PLACEHOLDER));
}

function withoutEscapes(text: string): string {
  return text.replaceAll('\\', '');
}
