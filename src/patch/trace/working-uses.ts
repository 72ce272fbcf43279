import type { Node } from '@babel/types';
import type { Use } from '../../events/worker-event.js';
import { isFactory } from '../../selector/playwright/calls.js';
import { isSelenium } from '../../selector/selenium/parts.js';
import { type Call, isCall, nameOf, unwrap } from '../../syntax/nodes.js';
import type { At } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { valueAt } from '../source/value.js';
import { allTexts, PLACEHOLDER, type Text, traceText, UNKNOWN } from './trace-text.js';

interface TracedUse {
  texts: Text[];
  /** Whether some of its selector comes from a place that the source does not tell. */
  isUnexplained: boolean;
}

/** Tells which source the locators that worked in this run rest on. Uses are traced only when they could matter. */
export class WorkingUses {
  readonly #traced = new Map<Use, TracedUse>();

  constructor(
    private readonly uses: Use[],
    private readonly sources: Sources,
  ) {}

  /** Whether a working locator was built, or acted on, by this call. */
  goThrough({ source, node }: At): boolean {
    const { start, end } = node.loc ?? {};
    return this.uses.some(({ sites }) =>
      sites
        .filter(({ line }) => line >= (start?.line ?? 0) && line <= (end?.line ?? 0))
        .some((site) => this.sources.open(site.file) === source && source.callAt(site) === node),
    );
  }

  /** Whether a working locator holds this text. `near` are the files through which the stale one went. */
  hold(text: Text, near: string[]): boolean {
    const fragments = fragmentsOf(text).map(withoutEscapes);
    // Only a definition can reach a locator by ways that cannot be followed; an argument is known by its place.
    const isArgument = isCall(text.source.parentOf(text.node));
    return this.uses.some((use) => {
      const selector = withoutEscapes(use.selector);
      // The spaces of `By.className('a b')` are not in its selector.
      const pieces = isSelenium(use.selector) ? fragments.flatMap((fragment) => fragment.split(/\s+/)) : fragments;
      const isNamed = pieces.every((piece) => selector.includes(piece));
      if (!isNamed && !selector.includes('‹')) return false;
      const { texts, isUnexplained } = this.#trace(use);
      if (texts.some(({ node }) => node === text.node)) return true;
      if (!isNamed || isArgument || !isUnexplained || text.kind === 'reference') return false;
      const written = texts
        .filter(({ kind }) => kind !== 'reference')
        .flatMap(fragmentsOf)
        .map(withoutEscapes);
      const isWrittenElsewhere = fragments.every((fragment) => written.some((other) => other.includes(fragment)));
      return !isWrittenElsewhere && use.sites.some(({ file }) => near.includes(file));
    });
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
