import type { DriftHeal } from '../relocate/drift-heal.js';
import { driftHeal, madeFor } from '../relocate/drift-heal.js';
import { isSelfContained } from '../selector/reach.js';
import { splitAtFrame } from '../selector/units.js';
import type { Hint, KnownHeal } from './known-heals.js';
import { pageProblem } from './page-problem.js';
import type { Site } from './situation.js';

/**
 * The quick way to a known heal: it was made for this same step, its element is exactly as it was then, and the old
 * selector still finds nothing. The page answers both at once.
 */
export async function healFromMemory(site: Site, hint: Hint): Promise<DriftHeal | undefined> {
  const { step, driver, test, key } = site;
  const [best] = hint.alternatives;
  const record = test.records.find(key);
  if (!best || !hint.print || step.list || hint.madeFor !== madeFor(site, record) || !test.mayHeal(key))
    return undefined;
  if (!isSelfContained(step.selector) || !isSelfContained(best.selector)) return undefined;
  const isWorking = driver.activity().pending.some(({ shape }) => !record?.noise.includes(shape));
  const { frame } = splitAtFrame(best.selector);
  const [matches, isSame, problem, { handled }] = await Promise.all([
    driver.count(step.selector),
    !isWorking &&
      driver.probeFrame(frame, 'confirm', { print: hint.print, act: step.act, onlyVisible: driver.seesOnlyVisible }),
    pageProblem(driver, record),
    hint.inTest ? { handled: false } : step.callSite(),
  ]);
  if (matches !== 0 || !isSame || problem || handled) return undefined;
  const { inTest, by, byModel, ...heal } = hint;
  return driftHeal(step, heal as KnownHeal, by, ['it is exactly as it was when this heal was confirmed']);
}
