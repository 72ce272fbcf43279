import { toLiteral } from '../../selector/literal.js';
import { isPosition } from '../../selector/playwright/calls.js';
import { endOf, startOf } from '../../syntax/nodes.js';
import type { Edit } from '../fix-plan.js';
import type { Filled, Literal, Reference, Template, Text } from '../trace/trace-text.js';
import { allTexts, needsOf } from '../trace/trace-text.js';
import type { Guard } from './guard.js';
import { COST, cheapest, combine, costing, editsOf, keep, type Option } from './option.js';
import { toTemplate, wordSpans, writeString } from './write-string.js';

const MAX_PLACINGS = 400; // Each hole of a template multiplies the ways to fill it.

/** The ways to make a string expression give `value`. */
export function rewriteText(text: Text, value: string, guard: Guard): Option[] {
  if (text.value === value) return [keep(allTexts(text))];
  switch (text.kind) {
    case 'literal':
      return rewriteLiteral(text, value, guard);
    case 'filled':
      return rewriteFilled(text, value, guard);
    case 'template':
      return rewriteTemplate(text, value, guard);
    case 'reference': {
      const atDefinition = text.targets.flatMap((target) => rewriteText(target, value, guard));
      const allowed = atDefinition.length > 0 && guard.isAlsoData(text) ? [] : atDefinition;
      const atUse = needsOf(text).length === 0 ? inline(text, value, guard) : [];
      return [...combine([keep([text])], costing(COST.reference, allowed)), ...atUse];
    }
    default:
      return [];
  }
}

function rewriteLiteral(text: Literal, value: string, guard: Guard): Option[] {
  const { source, node } = text;
  const isPattern = node.type === 'RegExpLiteral';
  if (node.type === 'NumericLiteral' || (isPattern && !/^\/.+\/[a-z]*$/.test(value))) return [];
  const edit = isPattern ? source.edit(startOf(node), endOf(node), value) : writeString(source, node, value);
  return guard.editText(text, [edit], COST.text + distance(text.value, value));
}

function rewriteFilled(text: Filled, value: string, guard: Guard): Option[] {
  const { form, placeholder, filling } = text;
  if (value.includes(placeholder)) return [];
  const forms = wordSpans(value, filling.value)
    .filter(({ start }) => !isPosition(value, start) || isPosition(form.value, form.value.indexOf(placeholder)))
    .flatMap(({ start, end }) => rewriteText(form, value.slice(0, start) + placeholder + value.slice(end), guard));
  return combine([keep([text, ...allTexts(filling)])], forms);
}

/** How much of a text changes, from 0 to 1. */
export function distance(before: string, after: string): number {
  if (before === after) return 0;
  const tokens = (text: string): string[] => text.match(/[\p{L}\p{N}]+|./gsu) ?? [];
  const old = tokens(before);
  const fresh = tokens(after);
  const kept = Math.min(
    old.filter((token) => fresh.includes(token)).length,
    fresh.filter((token) => old.includes(token)).length,
  );
  return 1 - kept / (Math.max(old.length, fresh.length) + 1);
}

// In a template a constant is dropped instead, which the template does itself.
function inline(reference: Reference, value: string, guard: Guard): Option[] {
  const { source, node } = reference;
  const parent = source.parentOf(node);
  if (!parent || !/^(CallExpression|ObjectProperty)$/.test(parent.type)) return [];
  const key = parent.type === 'ObjectProperty' && parent.shorthand ? `${source.codeOf(node)}: ` : '';
  const edit = source.edit(startOf(node), endOf(node), key + toLiteral(value, source.quote));
  return guard.editText(reference, [edit], COST.bypassDefinition);
}

/** Where a hole's text lies in the new value. A constant that is no longer used has no place. */
type Place = { start: number; end: number } | undefined;

/** The ways to share a new value out between a template's fixed text and its holes. A parameter always keeps a place. */
function rewriteTemplate(template: Template, value: string, guard: Guard): Option[] {
  let placings: Place[][] = [[]];
  for (const index of template.holes.keys()) {
    const places = placesFor(template, index, value);
    placings = placings
      .flatMap((placed) => {
        const from = placed.findLast(Boolean)?.end ?? 0;
        return places.filter((place) => !place || place.start >= from).map((place) => [...placed, place]);
      })
      .slice(0, MAX_PLACINGS);
  }
  return cheapest(placings.flatMap((places) => withPlaces(template, places, value, guard)));
}

// A hole gets a new value only between the same marks as before, so that a constant keeps its part in the selector.
function placesFor({ holes, gaps }: Template, index: number, value: string): Place[] {
  const hole = holes[index] as Text;
  const [left = '', right = ''] = [gaps[index]?.text.at(-1), gaps[index + 1]?.text[0]];
  const same = wordSpans(value, hole.value, left, right);
  const offsets = Array.from({ length: value.length + 1 }, (_, offset) => offset);
  const starts = offsets.filter((offset) => (left ? value[offset - 1] === left : index > 0 || offset === 0));
  const ends = offsets.filter((offset) =>
    right ? value[offset] === right : index < holes.length - 1 || offset === value.length,
  );
  const changed = starts
    .flatMap((start) => ends.filter((end) => end > start).map((end) => ({ start, end })))
    .filter(
      ({ start, end }) =>
        value.slice(start, end) !== hole.value && isSelfContained(value.slice(start, end), hole.value),
    );
  return [...same, ...(needsOf(hole).length === 0 ? [undefined] : []), ...(hole.kind === 'opaque' ? [] : changed)];
}

function isSelfContained(text: string, before: string): boolean {
  const shape = (value: string): string => {
    const count = (mark: string): number => value.split(mark).length - 1;
    const loose = [/^[\s>+~/]/.test(value), /[\s>+~/]$/.test(value)];
    return [count('(') - count(')'), count('[') - count(']'), count('"') % 2, ...loose].join();
  };
  return shape(text) === shape(before);
}

function withPlaces(template: Template, places: Place[], value: string, guard: Guard): Option[] {
  const kept = template.holes.flatMap((hole, index) => {
    const place = places[index];
    return place ? [{ hole, ...place, value: value.slice(place.start, place.end) }] : [];
  });
  const texts = [...kept, undefined].map((next, index) => value.slice(kept[index - 1]?.end ?? 0, next?.start));
  const dropped = template.holes.length - kept.length;
  const isSame = dropped === 0 && texts.every((text, index) => text === template.gaps[index]?.text);
  // An argument and the text around it both changing is another locator, not this one mended.
  if (!isSame && kept.some(({ hole, value: held }) => held !== hole.value && needsOf(hole).length > 0)) return [];
  if (
    !isSame &&
    kept.some(
      ({ hole, start }) =>
        needsOf(hole).length > 0 &&
        isPosition(value, start) &&
        !isPosition(template.value, template.value.indexOf(hole.value)),
    )
  )
    return [];

  const holes = combine(...kept.map(({ hole, value: held }) => rewriteText(hole, held, guard)));
  if (holes.length === 0) return [];
  const cost = COST.text + distance(template.gaps.map(({ text }) => text).join(' '), texts.join(' '));
  if (dropped === 0) return combine(guard.editText(template, gapEdits(template, texts), cost), holes);
  const { source, node } = template;
  const code = toTemplate(
    texts,
    kept.map(({ hole }) => source.codeOf(hole.node)),
    source.quote,
  );
  const whole = guard.editText(
    template,
    [source.edit(startOf(node), endOf(node), code)],
    cost + dropped * COST.bypassDefinition,
  );
  return combine(
    whole,
    holes.filter((option) => editsOf(option).every((edited) => !source.ancestorsOf(edited.node).includes(node))),
  );
}

function gapEdits({ source, gaps, holes }: Template, texts: string[]): Edit[] {
  return gaps.flatMap((gap, index) => {
    const text = texts[index] ?? '';
    if (text === gap.text) return [];
    if (gap.node) return [writeString(source, gap.node, text)];
    const literal = toLiteral(text, source.quote);
    const previous = holes[index - 1]?.node;
    const next = holes[index]?.node;
    // A hole of a sum may stand in brackets that are not part of its node.
    if (previous) {
      const end = previous.extra?.parenthesized ? source.text.indexOf(')', endOf(previous)) + 1 : endOf(previous);
      return [source.edit(end, end, ` + ${literal}`)];
    }
    const start = Number(next?.extra?.parenStart ?? next?.start);
    return [source.edit(start, start, `${literal} + `)];
  });
}
