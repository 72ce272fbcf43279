import type { ConfirmRequest, Look, LookRequest } from '../driver/look.js';
import { hash } from '../portable/text.js';
import { LIMITS } from '../portable/thresholds.js';
import type { Capture, WholePage } from '../snapshot/facts.js';
import { noteAct } from './acts.js';
import { asRecorded, fingerprintOf } from './fingerprint.js';
import { standingIndicators } from './indicators.js';
import { CONTROLS, FIELDS, kindOf, refOf } from './markup.js';
import { PageReader } from './page-reader.js';
import { skeletonAround, wholeSkeleton } from './skeleton.js';
import { TextReader } from './text-reader.js';
import { LENGTH } from './thresholds.js';
import { findAll, holds, isVisible, lineOf, parentOf, rootsIn } from './tree.js';
import { wrapperToTouch } from './wrapper-to-touch.js';

const LARGE_PICTURE = 64; // Pixels. A taller drawing is content rather than an icon.

/** What a locator finds now. */
export function look(matches: Element[], { unless, list, act, skeleton }: LookRequest): Look {
  const [first] = matches;
  if (!first) return { count: 0, visible: false, fingerprint: '' };
  const targets = list ? matches.slice(0, LIMITS.listItems) : [first];
  const fingerprint = fingerprintOf(first) + (list ? `+${fingerprintOfRest(targets, matches.length)}` : '');
  const isWanted = unless !== undefined && unless !== fingerprint;
  const captured = isWanted ? capture(targets, list ? matches.length : 1, skeleton) : {};
  if (act) noteAct(first, act);
  return {
    count: matches.length,
    ref: refOf(first),
    visible: isVisible(first),
    checked: first.matches(':checked,[aria-checked=true]'),
    disabled: first.matches('button:disabled,input:disabled,button[aria-disabled=true]:not([role])'),
    ...(wrapperToTouch([first]) !== undefined && { veiled: true }),
    fingerprint,
    ...captured,
  };
}

/** Whether the recorded element is unchanged. It needs no selector engine, so it costs little. */
export function confirm(_: Element[], { fingerprint, act, onlyVisible }: ConfirmRequest): boolean {
  const element = asRecorded(fingerprint);
  if (!element || (onlyVisible && !isVisible(element))) return false;
  if (act) noteAct(element, act);
  return true;
}

/** Every element of the document, or the count alone when there are too many. */
export function snapshot(): WholePage | { tooMany: number } {
  const roots = rootsIn(document);
  const unseen = 'html,head,head *,body:read-only,script,style,template,noscript,option,optgroup,br,input[type=hidden]';
  const elements = findAll(`:not(${unseen})`, roots).filter(isWorthReading);
  if (elements.length > LIMITS.elements) return { tooMany: elements.length };
  const reader = new PageReader(roots);
  return { ...reader.pack(elements), page: reader.pageFacts(), ...wholeSkeleton() };
}

/** The strokes of an icon are not, but the named parts of a chart are. */
function isWorthReading(element: Element): boolean {
  const picture = element instanceof SVGElement ? element.ownerSVGElement : null;
  return (
    !picture ||
    (element.matches('[class],[id],[role],[data-testid],text,a') &&
      picture.getBoundingClientRect().height >= LARGE_PICTURE)
  );
}

function fingerprintOfRest(targets: Element[], count: number): string {
  const texts = new TextReader();
  return hash(JSON.stringify([count, targets.map((target) => texts.textOf(target))]));
}

function capture(
  targets: Element[],
  count: number,
  known: number | undefined,
): Pick<Look, 'capture' | 'skeleton' | 'indicators'> {
  const roots = rootsIn(document);
  const reader = new PageReader(roots);
  const [first] = targets as [Element];
  const isOther = (element: Element): boolean =>
    !targets.some((target) => target.contains(element) || element.contains(target));
  const peers = byDistance(peersOf(first, roots), first).filter(isOther);
  const nameOf = (element: Element): string =>
    reader.names.nameOf(element, kindOf(element)) || reader.texts.textOf(element);
  const near = peers.slice(0, LIMITS.knownNames);
  const name = nameOf(first);
  const twins = [...near.filter((peer) => name && nameOf(peer) === name), ...sameText(first, reader, roots)];
  const rivals = new Set([...peers.slice(0, 2 * LIMITS.rivals), ...twins.filter(isOther).slice(0, LIMITS.rivals)]);
  const required = Array.from(first.closest('form')?.querySelectorAll('[required],[aria-required=true]') ?? []);
  const { offer, places } = skeletonAround([...targets, ...rivals], known);
  const captured: Capture = {
    ...reader.pack([...targets, ...rivals]),
    nodes: places,
    targets: targets.length,
    count,
    known: [...new Set(near.map((peer) => nameOf(peer).slice(0, LENGTH.caption)))].filter(Boolean),
    required: required.slice(0, LIMITS.knownNames).map((field) => reader.names.labelOf(field, kindOf(field))),
    page: reader.pageFacts(),
  };
  const indicators = standingIndicators(roots);
  return { capture: captured, skeleton: offer, ...(indicators.length > 0 && { indicators }) };
}

function peersOf(element: Element, roots: ParentNode[]): Element[] {
  const kind = kindOf(element);
  if (kind === 'frame') return findAll('iframe,frame', roots);
  if (kind !== 'content') return findAll(kind === 'control' ? CONTROLS : FIELDS, roots);
  if (element.parentElement?.closest(CONTROLS)) return findAll(CONTROLS, roots);
  const tag = CSS.escape(element.localName);
  const sameClass = element.classList[0] ? `.${CSS.escape(element.classList[0])}` : tag;
  const alike = findAll(sameClass, roots);
  return alike.length > 2 * LIMITS.rivals ? alike : findAll(`${tag},${sameClass}`, roots);
}

/** The nearest peers in reading order, alternating between those before the element and those after it. */
function byDistance(peers: Element[], element: Element): Element[] {
  const at = Math.max(
    0,
    lineOf(element)
      .map((step) => peers.indexOf(step))
      .find((index) => index >= 0) ?? 0,
  );
  const distances = Array.from({ length: LIMITS.knownNames }, (_, index) => index);
  return distances.flatMap((distance) => [peers[at - distance], peers[at + distance + 1]]).filter((peer) => !!peer);
}

/** Elements anywhere on the page that show the same text. */
function sameText(element: Element, reader: PageReader, roots: ParentNode[]): Element[] {
  const [own, more] = reader.texts.nodesIn(element);
  const wanted = more ? undefined : own?.data.trim();
  const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '') || text;
  const plain = bare(wanted ?? '');
  const last = plain.slice(-1);
  const isSame = (text: string): boolean =>
    Math.abs(text.length - (wanted?.length ?? 0)) <= 2 &&
    text.slice(-3).toLowerCase().includes(last) &&
    bare(text) === plain;
  const found: Element[] = [];
  for (const root of wanted ? roots : []) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (found.length < LIMITS.rivals && walker.nextNode()) {
      const parent = isSame((walker.currentNode as Text).data.trim()) && parentOf(walker.currentNode);
      if (parent && !holds(element, parent) && !parent.matches('option,title'))
        found.push(parent.closest(CONTROLS) ?? parent);
    }
  }
  return found;
}
