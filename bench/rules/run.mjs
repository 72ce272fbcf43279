// Turns each of the matcher's rules off in turn, and counts the saved pages on which an answer then changes.
// A rule that gives several reasons is turned off for one at a time.
import { join } from 'node:path';
import { checkout } from '../../scripts/setup-tools.mjs';
import { loadInternals } from '../load-internals.mjs';
import { savedCases } from '../saved-cases.mjs';

const INTERNALS = `export { decide } from './src/match/decide.ts';
export { CHANGES, RULE_OUT } from './src/match/rules.ts';
export { SAYS_THE_SAME } from './src/match/wording.ts';`;

const { decide, ...tables } = await loadInternals(INTERNALS, join(checkout, 'dist'));

/** For each rule and reason, the cases in which it has had something to say. */
const spokeIn = new Map();
let current;
let turnedOff;
for (const table of Object.values(tables)) {
  for (const [name, rule] of Object.entries(table)) {
    spokeIn.set(name, new Set());
    table[name] = (...input) => {
      const result = rule(...input);
      const id = result?.key ? `${name}: ${result.key}` : name;
      if (result && !turnedOff) spokeIn.set(id, (spokeIn.get(id) ?? new Set()).add(current));
      if (result?.key) spokeIn.delete(name);
      return id === turnedOff ? undefined : result;
    };
  }
}

function outcomeOf({ record, question, right, sameControl, mayHeal }) {
  const [{ answer = 'refuse', elements } = {}] = decide(record, question);
  if (answer === 'refuse') return 'refusal';
  const refs = elements.map(({ ref }) => ref);
  const isRight = question.isList ? refs.join() === right.join() : [...right, ...sameControl].includes(refs[0]);
  if (answer === 'heal') return isRight && mayHeal ? 'right heal' : 'wrong heal';
  return isRight ? 'right proposal' : 'wrong proposal';
}

const cases = await savedCases();
const withAll = new Map();
for (current of cases) withAll.set(current, outcomeOf(current));

const rows = [...spokeIn].map(([rule, spoken]) => {
  turnedOff = rule;
  const changes = [...spoken]
    .map((saved) => ({ page: saved.page, on: withAll.get(saved), off: outcomeOf(saved) }))
    .filter(({ on, off }) => on !== off);
  const pagesWhere = (holds) => new Set(changes.filter(holds).map(({ page }) => page)).size;
  return {
    rule,
    decides: pagesWhere(() => true),
    'stops a wrong heal': pagesWhere(({ off }) => off === 'wrong heal'),
    'stops a wrong proposal': pagesWhere(({ off }) => off === 'wrong proposal'),
    'gains a heal': pagesWhere(({ on }) => on === 'right heal'),
    'costs a heal': pagesWhere(({ off }) => off === 'right heal'),
  };
});
console.log(`${cases.length} cases on ${new Set(cases.map(({ page }) => page)).size} pages. Each figure counts pages.`);
console.table(Object.fromEntries(rows.sort((a, b) => a.decides - b.decides).map(({ rule, ...row }) => [rule, row])));
