import { unlessThrown } from '../portable/errors.js';
import { childrenOf, type SourceNode } from './widget.js';

/** As much of a DOM node as the XPath library reads. */
interface DomNode {
  nodeType: number;
  parentNode: DomNode | null;
  childNodes: DomNode[];
  source?: SourceNode;
}

const ELEMENT = 1;
const ATTRIBUTE = 2;
const DOCUMENT = 9;

/** What an XPath finds from some nodes of a page source. From its root, the search starts at the document. */
export async function byXpath(root: SourceNode, starts: SourceNode[], xpath: string): Promise<SourceNode[]> {
  const { evaluateXPathToNodes } = (await import('fontoxpath')).default;
  const copies = new Map<SourceNode, DomNode>();
  const copy = (source: SourceNode, parentNode: DomNode): DomNode => {
    const getAttribute = (name: string): string | null => source.attribs[name] ?? null;
    const element = { ...named(source.name), nodeType: ELEMENT, parentNode, childNodes: [], source, getAttribute };
    const attributes = Object.entries(source.attribs).map(([name, value]) => ({
      ...named(name),
      ...{ nodeType: ATTRIBUTE, value, ownerElement: element },
    }));
    copies.set(source, Object.assign(element, { attributes }));
    return withChildren(
      element,
      childrenOf(source).map((child) => copy(child, element)),
    );
  };
  const document: DomNode = { nodeType: DOCUMENT, parentNode: null, childNodes: [] };
  withChildren(document, [copy(root, document)]);
  const found = starts.flatMap(
    (start) =>
      unlessThrown(() => evaluateXPathToNodes<DomNode>(xpath, start === root ? document : copies.get(start))) ?? [],
  );
  return [...new Set(found)].flatMap(({ source }) => source ?? []);
}

const named = (name: string): object => ({ name, nodeName: name, localName: name, namespaceURI: null, prefix: null });

function withChildren(node: DomNode, childNodes: DomNode[]): DomNode {
  for (const [index, child] of childNodes.entries())
    Object.assign(child, {
      previousSibling: childNodes[index - 1] ?? null,
      nextSibling: childNodes[index + 1] ?? null,
    });
  return Object.assign(node, { childNodes, firstChild: childNodes[0] ?? null, lastChild: childNodes.at(-1) ?? null });
}
