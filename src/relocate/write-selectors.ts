import type { Driver } from '../engine/driver.js';
import { now } from '../engine/pause.js';
import type { Alternative } from '../events/finding.js';
import type { Sighting } from '../match/element-record.js';
import { cheapest } from '../repair/draft.js';
import { editSelector } from '../repair/edit-selector.js';
import { freshSelectors } from '../repair/fresh-selectors.js';
import { BRITTLE } from '../repair/handles.js';
import { renameExclusions } from '../repair/rename-exclusions.js';
import { conditionsOf } from '../selector/conditions.js';
import { fromUnits, isPositional } from '../selector/units.js';
import { findsExactly } from './finds-exactly.js';
import type { PageMatch } from './match-on-page.js';

export interface WriteRequest extends Pick<PageMatch, 'frame' | 'question'> {
  elements: Sighting[];
  recorded: Sighting | undefined;
  /** Whether a selector may be written down. One that holds a typed value may not. */
  isWritable(selector: string): boolean;
  /** How many are wanted. */
  most: number;
}

const TRIED = 72;
const AT_ONCE = 6;
/** On a huge page Playwright needs seconds for one text query, so after this long one selector is enough. */
const PATIENCE_MS = 3000;

/** Selectors that the page confirms to find exactly these elements: small edits of the stale one, then new ones. */
export async function writeSelectors(driver: Driver, request: WriteRequest): Promise<Alternative[]> {
  const { frame, question, elements, recorded, most } = request;
  const { scope, purpose, candidates, testIdAttributes } = question;
  const units = renameExclusions(question.units, candidates);
  const startsPart = scope && units[scope.units]?.syntax !== 'filter';
  const kept = startsPart ? `${fromUnits(units.slice(0, scope.units))} >> ` : '';
  // A path of positions has broken once, and mending it would only set up the next break.
  const isPath =
    (units.filter(isPositional).length > 0 && units[0]?.syntax === 'xpath') ||
    /^(xpath=)?\/html/.test(fromUnits(units));
  const edits = editSelector({ units, recorded, elements, candidates }).map(({ text, cost }) => ({
    text,
    cost: cost + (isPath ? 4 : 0),
  }));
  const fresh = freshSelectors({ elements, candidates, testIdAttributes, scope: kept, readsText: purpose.readsText });
  const conditions = conditionsOf(units);
  const isAllowed = (text: string): boolean =>
    conditions.every((condition) => text.includes(condition)) && request.isWritable(text);
  const ranked = cheapest([...cheapest(edits, TRIED - 24), ...cheapest(fresh, 24)], TRIED);
  const drafts = ranked.filter(
    ({ text }, index) => isAllowed(text) && ranked.findIndex((other) => other.text === text) === index,
  );

  const finds = (selector: string): Promise<boolean> => findsExactly(driver, frame + selector, elements);
  const alternatives: Alternative[] = [];
  const end = now() + PATIENCE_MS;
  for (let start = 0; start < drafts.length && alternatives.length < (now() < end ? most : 1); start += AT_ONCE) {
    const batch = drafts.slice(start, start + AT_ONCE);
    const fits = await Promise.all(batch.map(({ text }) => finds(text)));
    for (const { text, cost } of batch.filter((_, index) => fits[index])) {
      alternatives.push({
        selector: frame + text,
        ...(cost >= BRITTLE + 0.5 && { brittle: 'it rests on a generated name, a position or a text that may change' }),
      });
    }
  }
  const [only] = elements;
  const path =
    alternatives.length === 0 && only && elements.length === 1 ? await driver.cssPath(frame, only.ref) : undefined;
  if (path && isAllowed(path) && (await finds(path)))
    alternatives.push({ selector: frame + path, brittle: 'it rests on the position of the element' });
  return alternatives.slice(0, most);
}
