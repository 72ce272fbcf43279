import type { Layer } from '../driver/capabilities.js';
import type { Driver, FramePath } from '../driver/driver.js';
import { liesIn, refsOf } from '../driver/questions.js';
import type { Applied, Detection, Detector, Remedy, Situation } from '../engine/detector.js';
import { frameOf, leadsToAction, nameOfTarget, usesPointer } from '../engine/detector.js';
import { until } from '../engine/pause.js';
import { relocate } from '../locate/relocate.js';
import { obstructedAmong } from '../match/candidate.js';
import { isOutOfReach } from '../match/element-record.js';
import { nameLayer, withHook } from '../match/name-element.js';
import { quoted, sentence } from '../portable/text.js';
import type { Reason } from '../reasons/reason.js';
import { isAnyFrame, nthFrame, type Query, queryCall, type Unit } from '../selector/locator.js';
import { broughtUp } from './apps-job.js';
import { dismissingControl } from './dismissing-control.js';
import { harmlessKind, isTooltip, reasonToKeep } from './reason-to-keep.js';
import { movePointerAway, watchForTooltip } from './tooltip.js';

const CLOSING_MS = 2000; // Enough for a closing animation.
const NOTICE_MS = 8000; // The common libraries show a toast for three to six seconds.
const EARLIER_CLICKS = 40; // The latest clicks that are looked for in a layer. Each costs a query.

interface Cover {
  layer: Layer;
  /** The frame that the layer's controls are in. */
  frame: FramePath;
  isGone(): Promise<boolean>;
}

/** Something lies over the element: a consent banner, a promotion, a tour, a tooltip, a menu that was left open. */
export const overlay: Detector = {
  class: 'overlay',
  watch: watchForTooltip,
  async detect(situation) {
    const cover = await findCover(situation);
    if (!cover) return undefined;
    const { layer } = cover;
    const name = nameLayer(layer);
    const detection: Detection = {
      problem: sentence(`${name} covers ${await nameOfTarget(situation)}`),
      sharedCause: sentence(`${name} is in the way`),
      remedies: [],
      shows: layer.markup.ref,
    };
    const keep =
      reasonToKeep(layer) ?? (await wasAnswered(situation, layer)) ?? (await isAppsToClose(situation, layer));
    const remedies = keep ? [] : remediesFor(situation, cover, name);
    if (remedies.length > 0) return { ...detection, remedies };
    return {
      ...detection,
      advice: keep?.key === 'unknown-layer' ? 'If it is harmless, have the test close it.' : undefined,
      withheld: { remedy: 'dismiss', why: keep ?? { key: 'no-dismissal' } },
    };
  },
};

/** Rule "app's job". A tooltip, a menu and a notice come anew with each action, and any other layer only once. */
async function isAppsToClose(situation: Situation, layer: Layer): Promise<Reason | undefined> {
  const kind = harmlessKind(layer);
  if (kind === 'tooltip') return undefined;
  const hasReturned = kind !== 'menu' && kind !== 'success' && situation.test.closedLayers.has(layer.title);
  return hasReturned ? { key: 'layer-returned' } : broughtUp(situation, layer, kind === 'success');
}

/** If the test has clicked in this layer before, even before a reload, the app has forgotten its answer. */
async function wasAnswered({ driver, test }: Situation, { markup }: Layer): Promise<Reason | undefined> {
  for (const clicked of [...test.entries.clicked].slice(-EARLIER_CLICKS)) {
    for (let selector = clicked; selector; selector = ownerOf(driver, selector)) {
      if ((await driver.count(clicked)) && (await liesIn(driver, selector, markup.ref)))
        return { key: 'answered-layer' };
    }
  }
  return undefined;
}

async function findCover(situation: Situation): Promise<Cover | undefined> {
  const { driver, selector, step, look, failure, record } = situation;
  const { layers } = driver;
  if (!layers || !selector || step.mode === 'absence' || failure.type === 'ambiguous') return undefined;
  const places: { frame: FramePath; find(): Promise<Layer | undefined> }[] = [];
  if (look.count === 0) {
    // A modal hides the page from `getByRole`, and keeps a renamed element from being matched.
    const { chosen, candidates = [] } = (await relocate(situation).catch(() => undefined)) ?? {};
    const hidden = chosen ? chosen.elements.find(({ lineage }) => isOutOfReach(lineage)) : obstructedAmong(candidates);
    const frame = frameOf(situation);
    if (hidden?.visible && leadsToAction(step))
      places.push({ frame, find: () => layers.over({ frame, ref: hidden.ref }) });
    // A dialog in which the green run found the element is what the step is about.
    if (layers.alone && !chosen && !record?.targets[0].context.dialog) places.push({ frame, find: layers.alone });
  } else if (usesPointer(step) && look.visible) {
    for (let inner = selector; inner; inner = ownerOf(driver, inner)) {
      const target = inner;
      places.push({ frame: frameOf({ driver, selector: target }), find: () => layers.over(target) });
    }
  }
  for (const { frame, find } of places) {
    const layer = await find();
    const isGone = async (): Promise<boolean> => (await find())?.markup.ref !== layer?.markup.ref;
    if (layer) return { ...(await withFrames(situation, layer, frame)), isGone };
  }
  return undefined;
}

/** The selector of the frame element that a selector's last part is in, or empty. */
function ownerOf(driver: Driver, selector: string): string {
  const frame = frameOf({ driver, selector });
  return isAnyFrame(frame.at(-1)) ? '' : driver.dialect.print(frame.slice(0, -1));
}

/** A consent manager often fills a frame of its own, and its words and controls are then in there. */
async function withFrames({ driver }: Situation, layer: Layer, frame: FramePath): Promise<Omit<Cover, 'isGone'>> {
  const [index] = layer.frames;
  const inner = [...frame, ...nthFrame('iframe', index ?? 0)];
  const content = index === undefined ? undefined : await driver.layers?.ofFrame?.(inner);
  if (!content) return { layer, frame };
  const both = (part: 'text' | 'prose' | 'hints' | 'tones'): string => `${layer[part]} ${content[part]}`.trim();
  const merged = {
    ...layer,
    text: both('text'),
    prose: both('prose'),
    title: layer.title || content.title,
    hints: both('hints'),
    tones: both('tones'),
    painted: content.painted || layer.text !== '',
    used: layer.used || content.used,
    fields: layer.fields + content.fields,
  };
  return dismissingControl(merged, true)
    ? { layer: merged, frame }
    : { layer: { ...merged, controls: content.controls }, frame: inner };
}

function remediesFor(situation: Situation, { layer, frame, isGone }: Cover, name: string): Remedy[] {
  const { driver, test, clock } = situation;
  const check = async (did: string, extra: Pick<Detection, 'suggestion'> = {}, ms = CLOSING_MS): Promise<Applied> => {
    if (!(await until(ms, isGone))) return { worked: false, why: { key: 'layer-stayed' } };
    test.closedLayers.add(layer.title);
    return { ...extra, worked: true, did };
  };
  const kind = harmlessKind(layer);
  const control = kind === 'menu' ? undefined : dismissingControl(layer, kind === 'consent');
  const remedies = driver.pointer && isTooltip(layer) ? [movePointerAway(driver.pointer, layer, isGone)] : [];
  // Escape could close more than the tooltip, such as a field that is being edited.
  if (kind === 'tooltip') return remedies;
  if (control) {
    const label = control.name ? quoted(control.name) : withHook('its button', control);
    const inFrame = (units: Unit[]): string => driver.dialect.print([...frame, ...units]);
    const query: Query = { by: 'role', role: control.role, name: { value: control.name, match: 'exact' }, states: [] };
    const byName = control.name && control.role && inFrame([queryCall(query)]);
    const apply = async (): Promise<Applied> => {
      const isUnique = byName && (await refsOf(driver, byName))?.join() === String(control.ref);
      const path = isUnique ? undefined : await driver.html?.cssPath(frame, control.ref);
      const selector = isUnique ? byName : path && inFrame(path);
      await driver.act(frame, control.ref, { type: 'click' });
      return check(
        `Dismissed ${name} with ${label}.`,
        selector ? { suggestion: { kind: 'overlay-handler', selector } } : {},
      );
    };
    remedies.push({ name: 'dismiss', plan: `dismiss it with ${label}`, apply });
  }
  const isDialog =
    layer.markup.tag === 'dialog' ||
    'popover' in layer.markup.attrs ||
    /\b(dialog|tooltip|modal|popover|popup)\b/i.test(layer.hints);
  const { keyboard } = driver;
  if (keyboard && (isDialog || kind === 'menu') && !layer.coversPopup) {
    const apply = async (): Promise<Applied> => {
      await keyboard.pressEscape();
      return check(
        `Closed ${name} with Escape.`,
        test.trial && { suggestion: { kind: 'steps', place: 'before', steps: [{ gesture: 'escape' }] } },
      );
    };
    remedies.push({ name: 'escape', plan: 'close it with Escape', apply });
  }
  if (kind === 'success') {
    const apply = async (): Promise<Applied> => {
      // A toast stays for as long as the pointer is on it.
      if (layer.hovered) await driver.pointer?.moveAway();
      return check(`Waited until ${name} had gone.`, {}, Math.min(NOTICE_MS, clock.budgetLeft()));
    };
    remedies.push({ name: 'wait-out', plan: 'wait until it has gone', waits: true, apply });
  }
  return remedies;
}
