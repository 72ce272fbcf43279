import type { Markup } from '../dom/facts.js';
import type { Sighting } from '../match/element-record.js';
import { unitHolds } from '../match/holds.js';
import { markupWords } from '../match/traits.js';
import { overlap } from '../match/words.js';
import { formatQuery } from '../selector/query.js';
import { isPositional, sourceOf, subjectOf, textsOf, type Unit } from '../selector/units.js';
import { cheapest, type Draft } from './draft.js';
import { exclusionOf } from './exclusion.js';
import { handlesOf } from './handles.js';
import { rewriteUnit } from './rewrite-unit.js';

export interface EditRequest {
  units: Unit[];
  /** What the selector found on the green run, if that is known. */
  recorded: Sighting | undefined;
  /** What it should find now: one element, or a whole list. */
  elements: Sighting[];
  candidates: Sighting[];
}

/** One text for each unit; an empty one drops it. */
interface Edit {
  texts: string[];
  cost: number;
}

const KEPT = 24;

/** Small edits of a stale selector that may find the elements, cheapest first. Only the page can tell if they do. */
export function editSelector(request: EditRequest): Draft[] {
  const { units } = request;
  if (subjectOf(units) < 0) return [];
  let edits: Edit[] = [{ texts: [], cost: 0 }];
  for (const index of units.keys()) {
    const options = optionsFor(index, request);
    const longer = edits.flatMap((edit) =>
      options.map(({ text, cost }) => ({ texts: [...edit.texts, text], cost: edit.cost + cost })),
    );
    edits = cheapest(longer, KEPT);
  }
  const narrowed = edits.slice(0, 3).flatMap((edit) => narrow(edit, request));
  return [...edits, ...narrowed].flatMap(({ texts, cost }) => {
    const text = write(units, texts, false);
    const loosened = write(units, texts, true);
    return text === loosened
      ? [{ text, cost }]
      : [
          { text, cost },
          { text: loosened, cost: cost + 0.4 },
        ];
  });
}

function optionsFor(index: number, { units, recorded, elements }: EditRequest): Draft[] {
  const [unit, element] = [units[index] as Unit, elements[0] as Sighting];
  const kept = { text: sourceOf(unit), cost: 0 };
  const subject = subjectOf(units);
  if (index > subject) {
    const isReworded = unit.query?.by === 'has-text' && elements.length === 1 && element.text !== '';
    const reworded = formatQuery({ by: 'has-text', text: { value: element.text, match: 'loose' } });
    return isReworded ? [kept, { text: reworded, cost: 2 }] : [kept];
  }
  if (unit.syntax === 'filter') return [kept];
  if (index === subject) return unitHolds(unit, element) ? [kept, ...loosenText(unit)] : rewriteUnit(unit, element);

  // `getByText` also finds the very element that it is called on.
  const mayBeItself = units[subject]?.query?.by === 'text' && subjectOf(units.slice(0, subject)) === index;
  const lineOf = (sighting: Sighting): Markup[] => (mayBeItself ? [sighting, ...sighting.lineage] : sighting.lineage);
  const old = recorded && lineOf(recorded).find((step) => unitHolds(unit, step));
  const isNamed = unit.query !== undefined || unit.tokens.some(({ type }) => type !== 'tag' && type !== 'position');
  // A filter needs the unit that it narrows, and a text is a parameter: neither is dropped.
  const canDrop = units[index + 1]?.syntax !== 'filter' && textsOf(unit).length === 0;
  const dropped = canDrop ? [{ text: '', cost: isNamed ? 2 : 0.8 }] : [];
  const stillHolds = lineOf(element).some((step) => unitHolds(unit, step));
  if (stillHolds || (recorded && !old)) return [kept, ...(isNamed && stillHolds ? [] : dropped)];
  const oldDepth = old && recorded ? lineOf(recorded).indexOf(old) : 0;
  const rewritten = lineOf(element)
    .slice(0, 12)
    .flatMap((step, depth) => {
      const distance = 1 - (old ? kinship(old, step) : 0) + 0.03 * Math.abs(depth - oldDepth);
      return step.tag === 'body'
        ? []
        : rewriteUnit(unit, step).map(({ text, cost }) => ({ text, cost: cost + 0.6 * distance }));
    });
  return [...cheapest(rewritten, 6), ...dropped];
}

const kinship = (old: Markup, step: Markup): number =>
  0.6 * overlap(markupWords(old), markupWords(step)) +
  0.25 * Number(old.tag === step.tag) +
  0.15 * Number(old.role === step.role);

/** A text that has moved into a child is no longer the element's own. */
function loosenText(unit: Unit): Draft[] {
  const source = sourceOf(unit);
  const text =
    unit.syntax === 'xpath'
      ? source.replace('normalize-space(text())', 'text()').replace('text()', 'normalize-space()')
      : source.replace(/:text(-is)?\(/, ':has-text(');
  return text === source ? [] : [{ text, cost: 0.5 }];
}

/** Edits for a selector that finds too much, or the wrapper of what it should. */
function narrow({ texts, cost }: Edit, { units, elements, candidates }: EditRequest): Edit[] {
  const subject = subjectOf(units);
  const [unit, element, own] = [units[subject] as Unit, elements[0] as Sighting, texts[subject] ?? ''];
  const variants: Draft[] = [];
  const shared = handlesOf(element).filter((handle) =>
    elements.every((other) => handlesOf(other).some(({ css }) => css === handle.css)),
  );
  const { query } = unit;
  if (query && own === sourceOf(unit)) {
    const name =
      query.by === 'role'
        ? element.name
        : query.by === 'label'
          ? element.label
          : query.by === 'text'
            ? element.text
            : '';
    for (const match of name ? (['loose', 'exact'] as const) : []) {
      const text = { value: name, match };
      variants.push({
        text: formatQuery(query.by === 'role' ? { ...query, name: text } : { ...query, text }),
        cost: match === 'exact' ? 0.7 : 0.6,
      });
    }
  }
  if (unit.syntax === 'css') {
    variants.push(
      ...shared
        .slice(0, 4)
        .flatMap(({ css, cost: lasting }) => (own.includes(css) ? [] : [{ text: own + css, cost: 1.4 + lasting }])),
    );
    const exclusion = exclusionOf(elements, candidates);
    if (exclusion) variants.push({ text: own + exclusion, cost: 1 });
  }
  if (element.visible)
    variants.push({ text: unit.syntax === 'css' ? `${own}:visible` : `${own} >> visible=true`, cost: 1.3 });
  const edits = variants.map((variant) => ({ texts: texts.with(subject, variant.text), cost: cost + variant.cost }));

  const written = sourceOf(unit);
  if (
    !unitHolds(unit, element) &&
    element.lineage.slice(0, 3).some((step) => unitHolds(unit, step)) &&
    unit.syntax === 'css'
  ) {
    const inner = [element.tag, ...shared.slice(0, 2).map(({ css }) => css)];
    edits.push(
      ...inner.map((css, order) => ({ texts: texts.with(subject, `${written} ${css}`), cost: 0.4 + 0.1 * order })),
    );
  }
  const first = units[0] as Unit;
  if (first.syntax !== 'xpath' && first.lead === '' && texts[0] && !units.slice(0, subject).some(isPositional)) {
    const scopes = element.lineage.slice(0, 8).flatMap((step, depth) =>
      handlesOf(step)
        .slice(0, 2)
        .map((handle) => ({ text: handle.css, cost: 1.5 + handle.cost + 0.05 * depth })),
    );
    const joint = first.syntax === 'css' ? ' ' : ' >> ';
    edits.push(
      ...cheapest(scopes, 5).map((scope) => ({
        texts: texts.with(0, `${scope.text}${joint}${texts[0]}`),
        cost: cost + scope.cost,
      })),
    );
  }
  return edits;
}

/** Joins the texts. `loosen` turns each "child of" into "anywhere in", for a release that added wrappers. */
function write(units: Unit[], texts: string[], loosen: boolean): string {
  let written = '';
  let droppedLead: string | undefined;
  for (const [index, unit] of units.entries()) {
    const startsPart = index === 0 || unit.lead.startsWith(' >> ');
    if (!texts[index]) {
      droppedLead = startsPart ? unit.lead : (droppedLead ?? (unit.syntax === 'xpath' ? '//' : ' '));
      continue;
    }
    let lead = startsPart ? unit.lead : (droppedLead ?? unit.lead);
    if (unit.syntax === 'xpath' && (loosen || droppedLead) && !texts[index].includes('::') && texts[index] !== '..')
      lead = lead.replace(/(?<!\/)\/$/, '//');
    if (loosen && unit.syntax === 'css' && !startsPart && lead.trim() === '>') lead = ' ';
    written += lead + texts[index];
    droppedLead = undefined;
  }
  return written.replace(/^ >> /, '');
}
