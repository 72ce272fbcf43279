import { load } from 'cheerio';
import type { ElementOption } from '../../engine/advisor.js';
import type { CleanText } from '../scrub.js';
import { LENGTH } from '../scrub.js';
import { describeOption } from './element-asker.js';

const MOST_OPTIONS = 40; // In a page that is shown whole. More are not told apart.
const MOST_CHARACTERS = 5000; // Of such a page, so that it fits a step's tokens.
const DEEPEST_INDENT = 6; // Deeper nesting costs tokens and says nothing.

type Node = ReturnType<ReturnType<typeof load>['root']>[number]['children'][number];

interface Line {
  depth: number;
  text: string;
  option?: ElementOption;
}

const UNSEEN = 'head, script, style, noscript, template, [hidden], input[type="hidden" i]';
const HOLDS_A_VALUE = 'textarea, select, output, [contenteditable], [role="textbox"], [role="searchbox"], iframe';
const LANDMARK = /^(main|nav|header|footer|aside|form|fieldset|dialog|section|article|table|tr|li|h[1-6])$/;

/**
 * An outline of the page: its landmarks, its quoted text, and the options numbered from 1 in the order of `numbered`.
 * It is built from what is known to be harmless, so no attribute and no comment of the page's HTML is in it.
 */
export function simplifyPage(
  html: string,
  options: ElementOption[],
  tidy: CleanText,
): { outline: string; numbered: ElementOption[] } {
  const $ = load(html);
  $(UNSEEN).remove();
  $(HOLDS_A_VALUE).empty();
  $('[style]')
    .filter((_, element) => /display:\s*none|visibility:\s*hidden/i.test(element.attribs.style ?? ''))
    .remove();

  const unplaced = new Map(options.slice(0, MOST_OPTIONS).map((option) => [String(option.ref), option]));
  const lines: Line[] = [];
  const visit = (node: Node, depth: number, within: string): void => {
    const text = node.nodeType === 3 ? node.data.trim() : '';
    if (text && !within.includes(text)) lines.push({ depth, text: JSON.stringify(tidy(text, LENGTH.name)) });
    if (!('attribs' in node)) return;
    const option = unplaced.get(node.attribs['data-heal-ref'] ?? '');
    if (option) {
      unplaced.delete(String(option.ref));
      lines.push({ depth, option, text: describeOption({ ...option, context: '' }, tidy) });
    } else if (LANDMARK.test(node.name)) {
      lines.push({ depth, text: node.name });
    }
    const inner = option || LANDMARK.test(node.name) ? depth + 1 : depth;
    for (const child of node.children) visit(child, inner, option?.name ?? within);
  };
  for (const node of $('body').contents()) visit(node, 0, '');
  // Those in a shadow root are not in the HTML.
  for (const option of unplaced.values()) lines.push({ depth: 0, option, text: describeOption(option, tidy) });

  const numbered: ElementOption[] = [];
  const outline = nearestToOptions(lines).map(({ depth, text, option }) => {
    const number = option ? `${numbered.push(option)}. ` : '';
    return `${' '.repeat(Math.min(depth, DEEPEST_INDENT))}${number}${text}`;
  });
  return { outline: outline.join('\n'), numbered };
}

/** As many lines as fit: the options, then the lines that are closest to one. */
function nearestToOptions(lines: Line[]): Line[] {
  const places = lines.flatMap((line, place) => (line.option ? [place] : []));
  const ranked = lines
    .map((line, place) => ({ line, distance: Math.min(...places.map((other) => Math.abs(other - place))) }))
    .sort((a, b) => a.distance - b.distance);
  const kept = new Set<Line>();
  let room = MOST_CHARACTERS;
  for (const { line } of ranked) {
    room -= line.text.length + Math.min(line.depth, DEEPEST_INDENT) + (line.option ? 5 : 1);
    if (room < 0) break;
    kept.add(line);
  }
  return lines.filter((line) => kept.has(line));
}
