import type { SearchPart } from '../selector/searches/syntax.js';
import { isRendered, isVisible } from './elements.js';

/** What the parts of a Selenium selector find, without an implicit wait. Like Selenium, it stays out of shadow roots. */
export function query(starts: ParentNode[], parts: SearchPart[]): ParentNode[] {
  return parts.reduce(follow, starts);
}

function follow(found: ParentNode[], { how, body }: SearchPart): ParentNode[] {
  const within = (css: string): Element[] => found.flatMap((root) => Array.from(root.querySelectorAll(css)));
  switch (how) {
    case 'id':
      // In quirks mode `#id` ignores case, which `By.id` never does.
      return within(body.replace(/^#(.*)$/s, '[id="$1"]'));
    case 'css':
    case 'name':
      return within(body);
    case 'xpath':
      return found.flatMap((root) => byXpath(root, body));
    case 'linkText':
    case 'partialLinkText': {
      const wanted = String(JSON.parse(body));
      return within('a').filter((link) => (how === 'linkText' ? shown(link) === wanted : shown(link).includes(wanted)));
    }
    case 'item':
      return found.slice(Number(body), Number(body) + 1);
    case 'held':
      return found.slice(0, 1);
    case 'visible':
      return found.filter((node) => node instanceof Element && isVisible(node));
    case 'shadow':
      return found.flatMap((node) => (node as Element).shadowRoot ?? []);
    default:
      return [];
  }
}

function byXpath(root: Node, xpath: string): Element[] {
  const result = document.evaluate(xpath, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
  if (nodes.every((node) => node instanceof Element)) return nodes;
  throw new Error('the XPath finds something that is no element');
}

const shown = (link: Element): string =>
  // biome-ignore lint/performance/useDomNodeTextContent: Selenium goes by the rendered text.
  isRendered(link) ? ((link as HTMLElement).innerText ?? link.textContent).replaceAll('\u00a0', ' ').trim() : '';
