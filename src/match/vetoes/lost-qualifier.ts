import type { Reason } from '../../reasons/reason.js';
import { subjectOf, type Token } from '../../selector/locator.js';
import { titleOf } from '../element-record.js';
import type { Pairing } from '../evidence/pairing.js';
import { isGenerated, lastingWords, overlap, PART_WORDS, stateOf, wordsOf } from '../text/words.js';

const OF_BEHAVIOUR =
  /^(required|readonly|multiple|download|target|contenteditable|draggable|autoplay|aria-(sort|current|invalid|required))$/;

/** Rule "identity": a class or an attribute that an assertion asks for may be a state that we have no word for. */
export function lostQualifier(pairing: Pairing): Reason | undefined {
  const { units, purpose } = pairing.question;
  if (!purpose.asserts) return undefined;
  const tokens = units.slice(subjectOf(units)).flatMap((unit) => unit.tokens);
  const classes = tokens.flatMap((token) => (token.type === 'class' ? [token.value] : []));
  const name = droppedClass(classes, pairing) ?? droppedFromCompound(classes, pairing);
  if (name) return { key: 'lost-class', asked: name };
  const attribute = tokens.find((token) => isDroppedAttribute(token, pairing));
  return attribute && { key: 'lost-attribute', asked: attribute.source };
}

function droppedClass(asked: string[], { target, candidate, question, record }: Pairing): string | undefined {
  const { purpose, candidates } = question;
  const dropped = asked.filter((name) => !candidate.classes.includes(name));
  const gained = candidate.classes.filter((name) => !target.classes.includes(name));
  const wasOthers = (name: string): boolean => record.rivals.some(({ classes }) => classes.includes(name));
  const setApart = dropped.find(
    (name) =>
      !record.rivals.some(
        ({ classes }) => classes.includes(name) && classes.some((other) => candidate.classes.includes(other)),
      ),
  );
  // It has gone over to a class that its look-alikes had before.
  if (setApart && gained.length > 0 && gained.every(wasOthers)) return setApart;
  if (purpose.readsText || candidate.tag !== target.tag) return undefined;
  const isOnlyLost = gained.length === 0 && candidate.classes.length > 0 && candidate.attrs.id === target.attrs.id;
  // A class that was renamed would be gone from the others too.
  const isInUse = (name: string): boolean =>
    candidates.some(({ tag, classes }) => tag === target.tag && classes.includes(name));
  return (isOnlyLost && setApart) || dropped.find(isInUse);
}

/** In `.task.urgent` the first class says what it is, and still holds. The second was written to say how it is. */
function droppedFromCompound([base, ...rest]: string[], { target, candidate, question }: Pairing): string | undefined {
  if (!base || !candidate.classes.includes(base)) return undefined;
  const gained = candidate.classes.filter((name) => !target.classes.includes(name)).flatMap(lastingWords);
  return rest.find((name) => {
    const words = lastingWords(name);
    if (candidate.classes.includes(name) || isGenerated(name) || PART_WORDS.has(words.at(-1) ?? '')) return false;
    // A class that repeats the element's own words only names it, and a known state may live on in another form.
    if (overlap(words, wordsOf(titleOf(candidate))) > 0 || words.some(stateOf)) return false;
    const isRenamed =
      question.purpose.readsText ||
      target.kind !== 'content' ||
      overlap(words, gained) > 0 ||
      gained.some((word) => PART_WORDS.has(word));
    return gained.length === 0 || !isRenamed;
  });
}

function isDroppedAttribute(token: Token, { target, candidate, question }: Pairing): boolean {
  if (token.type !== 'attribute' || !(token.name in target.attrs) || token.name in candidate.attrs) return false;
  if (OF_BEHAVIOUR.test(token.name)) return true;
  const isFlag = token.name.startsWith('data-') && !token.value && !/test|qa|cy/.test(token.name);
  return isFlag && !question.purpose.readsText && Object.keys(candidate.attrs).every((name) => name in target.attrs);
}
