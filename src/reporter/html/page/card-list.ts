import type { DetailedFinding } from '../../detail-findings.js';
import { VERDICTS } from '../../verdicts.js';
import type { Card, ReportData } from '../report-data.js';
import { cardView } from './card-view.js';
import { h } from './element.js';

export interface Row {
  card: Card;
  findings: DetailedFinding[];
  element: HTMLElement;
  /** All that a search may match, in lower case. */
  text: string;
}

export interface CardList {
  element: HTMLElement;
  rows: Row[];
  /** Shows only the cards that pass, and gives their number. */
  filter(passes: (row: Row) => boolean): number;
}

export function cardList(data: ReportData): CardList {
  const rows = data.cards.map((card): Row => {
    const element = cardView(card, data);
    const findings = card.findings.map((index) => data.findings[index] as DetailedFinding);
    const words = [
      card.id,
      element.textContent,
      ...findings.flatMap(({ locator, replacement, reason }) => [locator, replacement, reason]),
      ...card.tests.map(({ title }) => title),
    ];
    return { card, findings, element, text: words.join('\n').toLowerCase() };
  });
  const sections = Object.entries(VERDICTS).flatMap(([verdict, title]) => {
    const cards = rows.filter(({ card }) => card.verdict === verdict).map(({ element }) => element);
    return cards.length > 0 ? h('section', {}, h('h2', {}, title), cards) : [];
  });
  return {
    element: h('div', {}, sections),
    rows,
    filter(passes) {
      for (const row of rows) row.element.hidden = !passes(row);
      for (const section of sections) section.hidden = !section.querySelector('article:not([hidden])');
      return rows.filter(({ element }) => !element.hidden).length;
    },
  };
}
