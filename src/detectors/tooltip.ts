import type { Layer } from '../driver/capabilities.js';
import type { Driver } from '../driver/driver.js';
import {
  type Applied,
  type Detection,
  type Remedy,
  type StepState,
  usesPointer,
  type Watch,
} from '../engine/detector.js';
import { until } from '../engine/pause.js';
import type { StepContext } from '../engine/step.js';
import { nameLayer } from '../match/name-element.js';
import { sentence } from '../portable/text.js';
import { isTooltip, reasonToKeep } from './reason-to-keep.js';

const CLOSING_MS = 1000; // The common libraries hide a tooltip within half a second of the pointer's leaving.
const FIRST_LOOK_MS = 1000; // Most actions have ended by then, and pay nothing.
const STAYING_MS = 2000; // One that a timer closes, such as "Copied", has gone by then, and the test needs no help.

/** A tooltip stays for as long as the pointer rests on the control that the test used last. */
export function movePointerAway(
  pointer: NonNullable<Driver['pointer']>,
  layer: Layer,
  isGone: () => Promise<boolean>,
): Remedy {
  const apply = async (): Promise<Applied> => {
    await pointer.moveAway();
    const did = `Moved the pointer away, which closed ${nameLayer(layer)}.`;
    return (await until(CLOSING_MS, isGone)) ? { worked: true, did } : { worked: false, why: { key: 'layer-stayed' } };
  };
  return { name: 'move-pointer', plan: 'move the pointer away', apply };
}

/** Offers that remedy once, when the same tooltip has kept an action waiting for a while. */
export function watchForTooltip({ step, driver, test, key }: StepContext, stepState: StepState): Watch | undefined {
  const { layers, pointer } = driver;
  if (!layers || !pointer || !usesPointer(step) || !test.settings.early) return undefined;
  let nextLook = FIRST_LOOK_MS;
  let lastSeen: number | undefined;
  const whileActing = async (selector: string): Promise<Detection | undefined> => {
    if (stepState.elapsed() < nextLook) return undefined;
    nextLook = stepState.elapsed() + STAYING_MS;
    const layer = await layers.over(selector);
    const ref = layer && isTooltip(layer) && !reasonToKeep(layer) ? layer.markup.ref : undefined;
    const hasStayed = ref === lastSeen;
    lastSeen = ref;
    // As for any early heal, only a record shows that the step is not meant to wait.
    if (!layer || ref === undefined || !hasStayed || !test.records.find(key)) return undefined;
    nextLook = Number.POSITIVE_INFINITY;
    const isGone = async (): Promise<boolean> => (await layers.over(selector))?.markup.ref !== ref;
    return {
      problem: sentence(`${nameLayer(layer)} is in the way`),
      remedies: [movePointerAway(pointer, layer, isGone)],
    };
  };
  return { whileActing };
}
