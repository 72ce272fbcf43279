import type { DriftHeal } from '../relocate/drift-heal.js';
import { LOOK_MS } from './attempt.js';
import { EarlyHealer } from './early-healer.js';
import { now, until, within } from './pause.js';
import { Recorder } from './recorder.js';
import type { Site } from './situation.js';
import type { StepListener } from './step-run.js';
import { Treatment } from './treatment.js';

const PATIENCE_MS = 1500;

/**
 * Records or heals the second locator of a step, the target of a drag, and gives the selector to use. A drop zone may
 * appear only once the drag has begun, so this waits briefly, only for one that was recorded, and never fails.
 */
export async function runAside(site: Site, listener: StepListener): Promise<string> {
  const { step, test, key } = site;
  const recorder = new Recorder(site);
  if ((await within(LOOK_MS, recorder.look()))?.count) {
    listener.worked();
    const warning = await recorder.keep();
    if (warning) listener.found(warning);
    return step.selector;
  }
  if (test.settings.mode !== 'on' || test.settings.disable.includes('locator-drift') || !test.records.find(key))
    return step.selector;
  const treatment = new Treatment(site, now());
  const healer = new EarlyHealer(site, treatment, test.heals.hintFor(step.selector, key));
  let heal: DriftHeal | undefined;
  await until(PATIENCE_MS, async () => {
    heal = await healer.try();
    return heal !== undefined;
  });
  const selector = heal && (await treatment.adopt(heal.found, 'relocate', heal.applied));
  for (const diagnosis of treatment.heals) listener.found(diagnosis);
  return selector ?? step.selector;
}
