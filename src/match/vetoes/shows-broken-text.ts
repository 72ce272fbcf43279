import { brokenText } from '../broken-text.js';
import { quoted } from '../describe-element.js';
import type { Sighting } from '../element-record.js';
import type { Pairing } from '../pairing.js';

/** A translation key, `undefined` or garbled letters are a bug, whichever element shows them. */
export function showsBrokenText({ target, candidate, question }: Pairing): string | undefined {
  return faultIn(candidate, textsOn(target), target.kind === 'content' && question.purpose.readsText);
}

/** `known` are the texts that it should have: those of the green run, or else those that the locator asks for. */
export function faultIn(candidate: Sighting, known: string[], isData: boolean): string | undefined {
  for (const text of textsOn(candidate)) {
    const faults = (known.length > 0 ? known : ['']).map((before) => brokenText(before, text, isData));
    if (faults.every(Boolean)) return `it shows ${faults[0]}: ${quoted(text)}`;
  }
  return undefined;
}

/** A placeholder is left out when there is a label, since it is then an example, and may look like anything. */
const textsOn = ({ name, text, label }: Sighting): string[] => [name, text, label].filter(Boolean);
