import { toLiteral } from '../../selector/to-code.js';
import { endOf, startOf } from '../../syntax/nodes.js';
import { allTexts, type Filled, type Literal, needsOf, type Reference, type Text } from '../trace/trace-text.js';
import { COST } from './costs.js';
import type { Guard } from './guard.js';
import { combine, costing, keep, type Option } from './option.js';
import { isPosition, rewriteTemplate } from './rewrite-template.js';
import { wordSpans } from './word-spans.js';
import { writeString } from './write-string.js';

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
  const [old, fresh] = [tokens(before), tokens(after)];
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
