import type { Node } from '@babel/types';
import { escapePattern } from '../../portable/text.js';
import { printPattern } from '../../selector/playwright/print.js';
import { nameOf, unwrap } from '../../syntax/nodes.js';
import { follow } from '../source/follow.js';
import type { At } from '../source/source-file.js';
import type { Trail } from '../source/trail.js';
import { DEPTH } from '../source/trail.js';
import type { Value } from '../source/value.js';
import { wrappedBy } from './read-by.js';

/** Stands in a value for what the source does not tell. */
export const UNKNOWN = '\0';

/** How the source makes a string. */
export type Text = Literal | Template | Filled | Reference | Opaque;

interface Traced extends At {
  value: string;
}
export interface Literal extends Traced {
  kind: 'literal';
}
/** A template or a sum of strings: one more gap than it has holes. */
export interface Template extends Traced {
  kind: 'template';
  gaps: Gap[];
  holes: Text[];
}
/** A text with a placeholder, as in `ROW.replace('{name}', name)`. */
export interface Filled extends Traced {
  kind: 'filled';
  form: Text;
  placeholder: string;
  filling: Text;
}
/** A name, member or call. */
export interface Reference extends Traced {
  kind: 'reference';
  /** What it may stand for. Once the run's value is known there is one. */
  targets: Text[];
  needs: Node[];
  /** The functions that it calls. Their parameters do not make it vary. */
  callees: Node[];
}
export interface Opaque extends Traced {
  kind: 'opaque';
}

/** Fixed text, and where it is written. There is no such place between two holes of a sum. */
export interface Gap {
  text: string;
  node?: Node;
}

export const PLACEHOLDER = /\$?\{+\w*\}+|%\w+%|%[sd]|<\w+>|__\w+__|\$\w+/;

export function traceText(start: Value, trail: Trail = []): Text {
  const node = unwrap(start.node);
  const { source } = start;
  const value: Value = { ...start, node, needs: [] };
  const opaque: Opaque = { kind: 'opaque', source, node, value: UNKNOWN };
  if (trail.length > DEPTH.text) return opaque;
  const inside = [...trail, value];
  if (node.type === 'StringLiteral' || node.type === 'NumericLiteral')
    return { ...opaque, kind: 'literal', value: String(node.value) };
  if (node.type === 'RegExpLiteral') return { ...opaque, kind: 'literal', value: printPattern(node) };
  const filled = traceFilled(value, inside);
  if (filled) return filled;
  const pieces = piecesOf(node);
  if (pieces) {
    const { gaps } = pieces;
    const holes = pieces.holes.map((hole) => traceText({ ...value, node: hole }, inside));
    const joined = gaps.map(({ text }, index) => text + (holes[index]?.value ?? '')).join('');
    const isPlain = node.type === 'TemplateLiteral' && holes.length === 0;
    return isPlain
      ? { ...opaque, kind: 'literal', value: joined }
      : { ...opaque, kind: 'template', value: joined, gaps, holes };
  }
  const inner = wrappedBy(node);
  const next = inner ? [{ ...value, node: inner }] : (follow(value, inside) ?? []);
  const targets = next.map((target) => traceText(target, inside));
  const [first] = targets;
  if (!first) return opaque;
  const callees = next.flatMap(({ context }) =>
    [...context.calls].filter(([, call]) => call.node === node).map(([fn]) => fn),
  );
  const needs = next.flatMap((target) => target.needs);
  return { ...opaque, kind: 'reference', value: targets.length === 1 ? first.value : UNKNOWN, targets, needs, callees };
}

/** What makes a text differ from one use to the next. It is empty for a constant. */
export function needsOf(text: Text): Node[] {
  if (text.kind === 'opaque') return [text.node];
  const below = textsBelow(text).flatMap(needsOf);
  return text.kind === 'reference' ? [...text.needs, ...below.filter((need) => !text.callees.includes(need))] : below;
}

export function textsBelow(text: Text): Text[] {
  if (text.kind === 'template') return text.holes;
  if (text.kind === 'filled') return [text.form, text.filling];
  return text.kind === 'reference' ? text.targets : [];
}

export function allTexts(text: Text): Text[] {
  return [text, ...textsBelow(text).flatMap(allTexts)];
}

function traceFilled(value: Value, inside: Trail): Filled | undefined {
  const { source, node } = value;
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const [mark, given] = node.arguments;
  if (!/^replace(All)?$/.test(nameOf(node.callee) ?? '') || mark?.type !== 'StringLiteral' || !given) return undefined;
  const placeholder = mark.value;
  if (PLACEHOLDER.exec(placeholder)?.[0] !== placeholder) return undefined;
  const form = traceText({ ...value, node: node.callee.object }, inside);
  const filling = traceText({ ...value, node: given }, inside);
  const around = form.value.split(placeholder);
  return around.length === 2
    ? { kind: 'filled', source, node, value: around.join(filling.value), form, placeholder, filling }
    : undefined;
}

function piecesOf(node: Node): { gaps: Gap[]; holes: Node[] } | undefined {
  if (node.type === 'TemplateLiteral') {
    return {
      gaps: node.quasis.map((quasi) => ({ text: quasi.value.cooked ?? '', node: quasi })),
      holes: node.expressions,
    };
  }
  const operands = operandsOf(node);
  const leading = operands.slice(0, 2).map(({ type }) => type);
  if (operands.length < 2 || (leading.includes('NumericLiteral') && !leading.includes('StringLiteral')))
    return undefined;
  const gaps: Gap[] = [{ text: '' }];
  const holes: Node[] = [];
  for (const operand of operands) {
    if (operand.type === 'StringLiteral' && !gaps.at(-1)?.node)
      gaps[gaps.length - 1] = { text: operand.value, node: operand };
    else {
      holes.push(operand);
      gaps.push({ text: '' });
    }
  }
  return { gaps, holes };
}

function operandsOf(node: Node): Node[] {
  return node.type === 'BinaryExpression' && node.operator === '+' ? [...operandsOf(node.left), node.right] : [node];
}

/** Gives every piece of a text the value that it had in the run. A piece that cannot have made it becomes opaque. */
export function bindText(text: Text, value: string): Text {
  const opaque: Text = { kind: 'opaque', source: text.source, node: text.node, value };
  switch (text.kind) {
    case 'literal':
      return text.value === value ? text : opaque;
    case 'reference': {
      const bound = text.targets.map((target) => bindText(target, value));
      const targets = bound.length === 1 ? bound : bound.filter(({ kind }) => kind !== 'opaque');
      return targets.length === 1 ? { ...text, value, targets } : opaque;
    }
    case 'template': {
      const gaps = text.gaps.map((gap) => gap.text);
      const known = text.holes.map((hole) => hole.value);
      const values = holeValues(gaps, known, value) ?? holeValues(gaps, known.fill(UNKNOWN), value);
      if (!values) return opaque;
      return { ...text, value, holes: text.holes.map((hole, index) => bindText(hole, values[index] ?? '')) };
    }
    case 'filled': {
      const [before = '', after = ''] = text.form.value.split(text.placeholder);
      const [start, filling, end] = holeValues(['', '', '', ''], [before, text.filling.value, after], value) ?? [];
      if (filling === undefined) return opaque;
      const form = bindText(text.form, `${start}${text.placeholder}${end}`);
      return { ...text, value, form, filling: bindText(text.filling, filling) };
    }
    default:
      return opaque;
  }
}

// If the shortest and the longest reading differ, there is no telling where one hole ends.
function holeValues(gaps: string[], holes: string[], value: string): string[] | undefined {
  const [shortest, longest] = ['.*?', '.*'].map((wildcard) => {
    const groups = holes.map((hole) => `(${escapePattern(hole).replaceAll(UNKNOWN, wildcard)})`);
    const pattern = gaps.map((gap, index) => escapePattern(gap) + (groups[index] ?? '')).join('');
    return new RegExp(`^${pattern}$`, 's').exec(value)?.slice(1);
  });
  return shortest?.every((held, index) => held === longest?.[index]) ? shortest : undefined;
}
