import type { Marking } from './marking.js';

/** Which of the texts in view a screenshot must mask. A page may split a value over elements, with or without spaces. */
export function maskedTexts(texts: string[], marking: Marking): boolean[] {
  const readings = [
    { joint: ' ', spans: marking.find(texts.join(' '), 'text', true) },
    // Words that run together look like a key, so only known values count here.
    { joint: '', spans: marking.find(texts.join(''), 'text', true).filter(({ sort }) => /own|shared|card/.test(sort)) },
  ];
  let before = 0;
  return texts.map(({ length }, index) => {
    const offset = before;
    before += length;
    return readings.some(({ joint, spans }) => {
      const from = offset + index * joint.length;
      return spans.some(({ start, end }) => start < from + length && end > from);
    });
  });
}
