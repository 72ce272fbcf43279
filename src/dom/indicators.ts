import type { Indicator } from '../driver/capabilities.js';
import { digestOfWords } from '../portable/text.js';
import { LENGTH } from '../snapshot/limits.js';
import { textOf } from './dom-tree.js';
import { findAll, isVisible } from './elements.js';

const MOST_CHILDREN = 12; // With more, an element is a part of the page rather than an indicator.

const INDICATORS =
  '[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow]),' +
  '[class*=spinner i],[class*=skeleton i],[class*=loading i],[class*=loader i],[id*=spinner i],[id*=loading i]';
const NO_INDICATOR = /(up|down|pre|lazy-?)load(er|ing)|spinner-?(button|input|up|down)|ui-spinner/i;
const WAITING =
  /^(loading|please wait|working|saving|processing|lädt|wird geladen|chargement|cargando|caricamento|carregando|laden|загрузка|読み込み中|加载中|로딩)|(…|\.\.\.)$/i;

/** Whether a text only says that the page is working. */
export const isWaitingText = (text: string): boolean => WAITING.test(text);

export const possibleIndicators = (roots?: ParentNode[]): Element[] =>
  findAll(`${INDICATORS},[role=status],[aria-live]`, roots);

/** Those that show. One that is drawn with several elements counts once. */
export function indicatorsAmong(elements: Element[]): Indicator[] {
  const shown: Element[] = [];
  const isShown = (element: Element): boolean => {
    if (!isVisible(element) || getComputedStyle(element).opacity === '0') return false;
    if (element.matches('[aria-busy=true]') || isWaitingText(textOf(element))) return true;
    const isSmall = !element.matches('html,body,img,input') && element.childElementCount <= MOST_CHILDREN;
    return (
      isSmall && element.matches(INDICATORS) && !NO_INDICATOR.test(`${element.id} ${element.getAttribute('class')}`)
    );
  };
  for (const element of elements) if (!shown.at(-1)?.contains(element) && isShown(element)) shown.push(element);
  return shown.map((element) => {
    const text = textOf(element).slice(0, LENGTH.option);
    return { text, kind: digestOfWords(text.replace(/\d/g, '')) };
  });
}

let known: { size: number; elements: Element[] } | undefined;

/** For a record. The search is repeated only when the page's size has changed: one that it misses just costs a wait. */
export function standingIndicators(roots: ParentNode[]): string[] {
  const size = document.getElementsByTagName('*').length;
  if (known?.size !== size) known = { size, elements: possibleIndicators(roots) };
  return indicatorsAmong(known.elements).map(({ kind }) => kind);
}
