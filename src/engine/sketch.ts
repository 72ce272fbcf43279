import type { Sketch } from '../events/finding.js';
import { isField, titleOf } from '../match/element-record.js';
import type { Facts } from '../snapshot/facts.js';

export function sketchOf(element: Facts): Sketch {
  const { kind, attrs, label, before, after, context } = element;
  const heading = context.heading || context.dialog;
  const lead = (isField(element) && label) || before;
  const text = isField(element) ? (attrs.placeholder ?? '') : element.text || titleOf(element);
  return { kind, text, heading, before: lead === heading ? '' : lead, after: after === lead ? '' : after };
}
