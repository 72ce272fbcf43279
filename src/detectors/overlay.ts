import type { Layer } from '../dom/cover.js';
import type { Applied, Detection, Detector, Remedy } from '../engine/detector.js';
import { until } from '../engine/pause.js';
import { frameOf, type Situation, usesPointer } from '../engine/situation.js';
import { describeMarkup, quoted } from '../match/describe-element.js';
import { isOutOfReach } from '../match/judge.js';
import { relocate } from '../relocate/relocate.js';
import { formatQuery } from '../selector/query.js';
import { ENTER_FRAME } from '../selector/split-selector.js';
import { splitAtFrame } from '../selector/units.js';
import { dismissingControl } from './dismissing-control.js';
import { harmlessKind } from './harmless-kind.js';
import { reasonToKeep } from './reason-to-keep.js';

/** Enough for a closing animation. */
const CLOSING_MS = 2000;
/** How many of the test's latest clicks are looked for in a layer. */
const EARLIER_CLICKS = 40;

interface Cover {
  layer: Layer;
  /** The frame that the layer's controls are in. */
  frame: string;
  isGone(): Promise<boolean>;
}

/** Something lies over the element: a consent banner, a promotion, a tour, a menu that was left open. */
export const overlay: Detector = {
  class: 'overlay',
  async detect(situation) {
    const cover = await findCover(situation);
    if (!cover) return undefined;
    const { layer } = cover;
    const name = `${describeMarkup(layer.markup)}${layer.text ? ` (${quoted(layer.text, 120)})` : ''}`;
    const detection: Detection = { problem: `${name} covers the element.`, remedies: [], shows: layer.markup.ref };
    const keep = reasonToKeep(layer) ?? (await wasAnswered(situation, layer));
    const remedies = keep ? [] : remediesFor(situation, cover, name);
    if (remedies.length > 0) return { ...detection, remedies };
    return {
      ...detection,
      withheld: { remedy: 'dismiss', why: keep ?? 'it offers no way to close, decline or skip it' },
    };
  },
};

/** A layer that the test has answered and that is back, also after a reload, has forgotten the answer. */
async function wasAnswered({ driver, test }: Situation, { markup }: Layer): Promise<string | undefined> {
  for (const clicked of [...test.entries.clicked].slice(-EARLIER_CLICKS)) {
    for (let selector = clicked; selector; selector = ownerOf(selector)) {
      if ((await driver.count(clicked)) && (await driver.probe(selector, 'liesIn', markup.ref)))
        return 'the test has already answered it, so it should not have come back';
    }
  }
  return undefined;
}

async function findCover(situation: Situation): Promise<Cover | undefined> {
  const { driver, selector, step, look, failure } = situation;
  if (!selector || step.mode === 'absence' || failure.type === 'ambiguous') return undefined;
  const places: { frame: string; find(): Promise<Layer | undefined> }[] = [];
  if (look.count === 0) {
    // A modal hides the page from `getByRole`, and keeps a renamed element from being matched.
    const { verdict } = (await relocate(situation).catch(() => undefined)) ?? {};
    const hidden = verdict?.matched
      ? verdict.elements.find(({ lineage }) => isOutOfReach(lineage))
      : verdict?.obstructed;
    const frame = frameOf(situation);
    if (hidden?.visible && step.mode === 'act')
      places.push({ frame, find: () => driver.probeFrame(frame, 'coverOf', hidden.ref) });
  } else if (usesPointer(step) && look.visible) {
    for (let inner = selector; inner; inner = ownerOf(inner)) {
      const target = inner;
      places.push({ frame: splitAtFrame(target).frame, find: () => driver.probe(target, 'coverOf') });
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
function ownerOf(selector: string): string {
  const [{ frame }, entry] = [splitAtFrame(selector), ` >> ${ENTER_FRAME} >> `];
  return frame.endsWith(entry) ? frame.slice(0, -entry.length) : '';
}

/** A consent manager often fills a frame of its own, and its words and controls are then in there. */
async function withFrames({ driver }: Situation, layer: Layer, frame: string): Promise<Omit<Cover, 'isGone'>> {
  const [index] = layer.frames;
  const inner = `${frame}iframe >> nth=${index} >> ${ENTER_FRAME} >> `;
  const content = index === undefined ? undefined : await driver.probeFrame(inner, 'documentLayer');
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
  return dismissingControl(merged, false)
    ? { layer: merged, frame }
    : { layer: { ...merged, controls: content.controls }, frame: inner };
}

function remediesFor({ driver }: Situation, { layer, frame, isGone }: Cover, name: string): Remedy[] {
  const check = async (did: string, extra: Pick<Detection, 'suggestion'> = {}): Promise<Applied> =>
    (await until(CLOSING_MS, isGone)) ? { ...extra, worked: true, did } : { worked: false, why: 'it did not go away' };
  const kind = harmlessKind(layer);
  const control = kind === 'menu' ? undefined : dismissingControl(layer, kind === 'consent');
  const remedies: Remedy[] = [];
  if (control) {
    const label = control.name ? quoted(control.name) : describeMarkup(control);
    const byName =
      control.name &&
      control.role &&
      formatQuery({ by: 'role', role: control.role, name: { value: control.name, match: 'exact' }, states: [] });
    const apply = async (): Promise<Applied> => {
      const isUnique = byName && (await driver.probe(frame + byName, 'refsOf'))?.join() === String(control.ref);
      const selector = isUnique ? byName : await driver.cssPath(frame, control.ref);
      await driver.act(frame, control.ref, { type: 'click' });
      return check(
        `Dismissed ${name} with ${label}.`,
        selector ? { suggestion: { kind: 'overlay-handler', selector: frame + selector } } : {},
      );
    };
    remedies.push({ name: 'dismiss', plan: `dismiss it with ${label}`, apply });
  }
  const isDialog =
    layer.markup.tag === 'dialog' ||
    'popover' in layer.markup.attrs ||
    /\b(dialog|tooltip|modal|popover|popup)\b/i.test(layer.hints);
  if ((isDialog || kind === 'menu') && !layer.coversPopup) {
    const apply = async (): Promise<Applied> => {
      await driver.pressEscape();
      return check(`Closed ${name} with Escape.`);
    };
    remedies.push({ name: 'escape', plan: 'close it with Escape', apply });
  }
  return remedies;
}
