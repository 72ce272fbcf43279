import { random } from '../corpus/random.mjs';
import { gestureOf } from './suites.mjs';

const CAPTIONS = ['Archive', 'Duplicate', 'Publish all', 'Reset', 'Share', 'Owner', 'Postcode'];
const PATH_WORDS = ['archive', 'drafts', 'preview', 'trash'];

/** The ways in which teams rename a test id. Each step is tried with each. */
const STYLES = [
  (hook, { token }) => `${hook}-${token()}`,
  (hook, { pick }) => `${pick(['app', 'ui', 'admin'])}-${hook}`,
  (hook) => `${hook.replace(/-(\w)/g, (_, letter) => letter.toUpperCase())}Control`,
  (hook) => hook.split('-').reverse().join('_'),
  (_, { token }) => `e${token()}`,
];

/** Which faults change what a step does. */
const APPLIES = {
  'listener lost': (step) => gestureOf(step).endsWith('click') || step.isLive,
  'request fails': (step) => step.sends,
  'request sent elsewhere': (step) => step.sends,
  exception: () => true,
  disabled: () => true,
  'state swapped': (step) => step.isBox,
  'words swapped': (step) => !step.hasNoWords,
};

export const FAULTS = Object.keys(APPLIES);

/** For each test of a suite, its trials. Each renames the hook of one step, alone or with one fault. */
export function planTrials(suite, seed) {
  const plan = Object.entries(suite.tests).map(([title, { steps }]) => [
    title,
    steps.flatMap((step, index) => {
      if (!step.hook) return [];
      const chance = random(`${seed} ${suite.name} ${title} ${index}`);
      const renamed = (style) => ({ index, hook: style(step.hook, chance) });
      const withFault = (fault) => ({
        ...renamed(chance.pick(STYLES)),
        ...{ fault, caption: chance.pick(CAPTIONS), pathWord: chance.pick(PATH_WORDS) },
        otherPage: chance.pick(suite.otherPages ?? ['/']),
        status: chance.pick([403, 404, 422, 500, 503]),
      });
      const faults = FAULTS.filter((fault) => APPLIES[fault](step));
      return [...STYLES.map(renamed), ...faults.map(withFault)];
    }),
  ]);
  return Object.fromEntries(plan);
}
