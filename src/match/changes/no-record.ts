import { perObject } from '../../portable/memo.js';
import { asksForState } from '../../selector/conditions.js';
import { intentOf, isPositional, type Unit } from '../../selector/locator.js';
import { lineOf, type SeenElement, titleOf } from '../element-record.js';
import { unitHolds } from '../holds.js';
import { markupWords } from '../hooks.js';
import type { Rule } from '../pair.js';
import { isNamedByLocator, phrasesAsked } from '../partial-record.js';
import { ownUnits, type Question, staleScopes, staleUnits } from '../question.js';
import { subjectOf } from '../subject.js';
import { conflictBetween, namesAction } from '../text/meaning.js';
import { numbersOf, without, wordsOf, wordsOfName } from '../text/words.js';

/** Rule "no record": only the locator's own words can name the element. */
export const noRecord: Rule = ({ candidate, question, record }) => {
  if (!record.isPartial) return undefined;
  const { purpose } = question;
  const stale = staleUnits(question);
  // An action on "the second row" of a changed table may be one on any row.
  const picksByPlace = purpose.need !== 'any' && stale.some((unit) => unit.syntax !== 'filter' && isPositional(unit));
  if (
    picksByPlace ||
    stale.some(({ isAside }) => isAside) ||
    (phrasesAsked(question).length === 0 && stale.some(({ syntax }) => syntax === 'opaque'))
  )
    return { key: 'only-a-path' };

  if (contradicts(candidate, question)) return { key: 'against-own-words' };

  // A scope that has gone may be the very thing that is wrong, such as a dialog that never opened.
  const named = staleScopes(question).filter(
    ({ query, tokens }) => query || tokens.some(({ type }) => /^(id|class|attribute|text)$/.test(type)),
  );
  const lost = named.filter(
    (unit) => unit.syntax !== 'filter' && !candidate.lineage.some((step) => unitHolds(unit, step)),
  );
  const hasOwnName = phrasesAsked(question).some(({ isText }) => !isText);
  const standsAlone =
    (hasOwnName && !isScopeAllThatPicks(question)) || purpose.readsText || candidate.context.dialog !== '';
  if (lost.some(({ query }) => query && query.by !== 'testid') && !candidate.context.dialog)
    return { key: 'scope-gone' };
  if (named.length > 0)
    return lost.length > 0 && !standsAlone && !sharesScope(lost, candidate)
      ? { key: 'scope-gone' }
      : { key: 'scope-gone', doubt: 'scope' };
  if (question.isList || ownUnits(question).some(asksForState) || !isNamedByLocator(candidate, question))
    return {
      doubt: 'evidence',
      key: 'not-its-name',
      asked: phrasesAsked(question)
        .map(({ phrase }) => phrase)
        .join(' '),
    };
  return undefined;
};

/** `#delete-row` is not "Save", and a number in a hook or in the text of `describe()` binds. */
function contradicts(candidate: SeenElement, question: Question): boolean {
  const title = titleOf(candidate);
  const meant = numbersOf(intentOf(question.units) ?? '');
  if (meant !== '' && numbersOf(title) !== '' && meant !== numbersOf(title)) return true;
  const hooks = phrasesAsked(question).flatMap(({ phrase, isText }) => (isText ? [] : wordsOfName(phrase)));
  const isControl = candidate.kind === 'control' && !isNamedByLocator(candidate, question);
  return isControl && namesAction(hooks.join(' ')) && conflictBetween(hooks.join(' '), title) !== undefined;
}

/** Several elements still have all that the locator asks of the element itself. */
const isScopeAllThatPicks = perObject(
  (question: Question): boolean =>
    !question.isList &&
    question.candidates.filter(
      (element) => element.visible && ownUnits(question).every((unit) => unitHolds(unit, element)),
    ).length > 1,
);

/** Whether the candidate or something around it has the telling word and the numbers of each lost scope. */
const sharesScope = (lost: Unit[], candidate: SeenElement): boolean =>
  lost.every(({ tokens }) =>
    tokens.every(
      (token) =>
        !('value' in token) ||
        token.type === 'tag' ||
        without([subjectOf(token.value) ?? [], token.value.match(/\d+/g) ?? []].flat(), [
          ...lineOf(candidate).flatMap(markupWords),
          ...wordsOf(candidate.name),
        ]).length === 0,
    ),
  );
