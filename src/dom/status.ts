import { FIRST_REF } from './markup.js';
import { TextReader } from './text-reader.js';
import { CHILDREN, LENGTH } from './thresholds.js';
import { findAll, isVisible } from './tree.js';

export interface Status {
  /** Differs whenever elements have come, gone or been renamed. A ticking text does not count. */
  structure: string;
  /** The sign on the page that it is still working, if there is one. */
  busy?: string;
}

const INDICATORS =
  '[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow]),' +
  '[class*=spinner i],[class*=skeleton i],[class*=loading i],[class*=loader i],[id*=spinner i],[id*=loading i]';
const NO_INDICATOR = /(up|down|pre|lazy-?)load(er|ing)|spinner-?(button|input|up|down)|ui-spinner/i;
const WAITING =
  /^(loading|please wait|working|saving|processing|lädt|wird geladen|chargement|cargando|caricamento|carregando|laden|загрузка|読み込み中|加载中|로딩)|(…|\.\.\.)$/i;

let changes = 0;
let observer: MutationObserver | undefined;

/** Uses no timer, since the test may have paused the page's clock. */
export function status(): Status {
  if (!observer) {
    observer = new MutationObserver((records) => {
      if (records.some(changesStructure)) changes++;
    });
    observer.observe(document, {
      subtree: true,
      childList: true,
      attributeFilter: ['id', 'hidden', 'disabled', 'open'],
    });
  }
  const busy = document.readyState === 'loading' ? 'the document is still loading' : busyIndicator();
  return { structure: `${FIRST_REF}:${changes}`, ...(busy && { busy }) };
}

const changesStructure = (record: MutationRecord): boolean =>
  record.type === 'attributes' ||
  [...record.addedNodes, ...record.removedNodes].some((node) => node instanceof Element);

function busyIndicator(): string | undefined {
  const texts = new TextReader();
  const indicator = findAll(`${INDICATORS},[role=status],[aria-live]`).find((element) => {
    if (!isVisible(element) || getComputedStyle(element).opacity === '0') return false;
    if (element.matches('[aria-busy=true]') || WAITING.test(texts.textOf(element))) return true;
    const isSmall = !element.matches('html,body,img,input') && element.childElementCount <= CHILDREN.indicator;
    return (
      isSmall && element.matches(INDICATORS) && !NO_INDICATOR.test(`${element.id} ${element.getAttribute('class')}`)
    );
  });
  if (!indicator) return undefined;
  const text = texts.textOf(indicator).slice(0, LENGTH.option);
  return `the page shows a busy indicator${text ? ` ("${text}")` : ''}`;
}
