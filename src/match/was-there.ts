import { digestOfWords } from '../portable/text.js';
import type { Skeleton } from '../snapshot/facts.js';
import { namesOf } from './align/alignment.js';
import { type ElementRecord, isField, type SeenElement, titleOf } from './element-record.js';
import { isStable, sameText } from './text/words.js';

const WRAPPERS = 3; // A control's words are no deeper in it than this.

/** Whether a record shows that the green run's page had this control or field. A heading with its words is not it. */
export function wasThere(record: ElementRecord, element: SeenElement): boolean {
  const title = (isField(element) && element.label) || titleOf(element);
  const wasPeer = isField(element) ? isField(record.targets[0]) : record.targets[0].kind === 'control';
  if (wasPeer && record.known.some((name) => sameText(withoutCount(name), withoutCount(title)))) return true;
  const hooks = namesOf(element).filter((name) => /^[#@]/.test(name) && isStable(name.slice(1)));
  const words = [title, element.text, withoutCount(title)].filter(Boolean).map(digestOfWords);
  const tags = ['a', 'button', 'summary', 'label', element.tag];
  return linesOf(record.skeleton() ?? []).some(({ names, words: own, tagsAround }) => {
    if (hooks.some((hook) => names.includes(hook))) return true;
    const nearest = tagsAround.find((tag) => /^h\d$/.test(tag) || tags.includes(tag));
    return words.some((word) => own.includes(word)) && (isField(element) || tags.includes(nearest ?? ''));
  });
}

/** A badge's number changes with the data. */
const withoutCount = (text: string): string => text.replace(/[\s(]*\d+[\s)]*/g, '');

function linesOf(skeleton: Skeleton): { names: string[]; words: string[]; tagsAround: string[] }[] {
  const tags: string[] = [];
  return skeleton.map(([depth, allNames, words]) => {
    const names = allNames.split(' ');
    tags.splice(depth, tags.length, names[0] ?? '');
    return { names, words: words.split(' '), tagsAround: tags.slice(-1 - WRAPPERS).toReversed() };
  });
}
