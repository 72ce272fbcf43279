import { escapePattern } from '../../portable/escape-pattern.js';
import { type Text, UNKNOWN } from './trace-text.js';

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
