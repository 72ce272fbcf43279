const NEAREST = 5;
const LARGE_PAGE = 15; // Elements of one kind.
const NEAR = 150; // Pixels.

/** An element as it might have been before a redesign, which has kept little but its words. */
const redesigned = (element) => ({
  ...element,
  ...((element.name || element.text) && { attrs: { type: element.attrs.type ?? '' }, classes: [] }),
  tag: hashOf(element.text) % 2 ? element.tag : '',
  before: '',
  after: '',
  box: [-9000, 0, 2 * element.box[2], element.box[3]],
});

/** A large page may have the same words in a second place by chance. So other elements of its kind are given its words. */
function namesakesOf({ record, question, target, candidate }, { pairOf, areNested }) {
  const far = ({ box }) => Math.hypot(box[0] - candidate.box[0], box[1] - candidate.box[1]) > NEAR;
  const others = question.candidates.filter(
    (other) => other.visible && other.kind === candidate.kind && far(other) && !areNested(other, candidate),
  );
  const chosen = others[hashOf(target.name + target.text) % others.length];
  if (others.length < LARGE_PAGE || !target.text) return [];
  const {
    name,
    text,
    attrs: { href },
  } = candidate;
  return [
    pairOf(record, question, target, { ...chosen, name, text, attrs: { ...chosen.attrs, ...(href && { href }) } }),
  ];
}

const hashOf = (text) => [...text].reduce((sum, letter) => sum + letter.codePointAt(0), 0);

/**
 * What one saved case teaches. It is also asked as a poorer record would ask it: with no skeleton, as in memory format
 * 1; with no look-alikes, which makes each namesake a newcomer; from before a redesign, since most saved pages keep their layout; and with no record at all.
 */
export function samplesOf({ record, question, right, sameControl }, matcher) {
  if (question.isList) return [];
  const unaligned = { ...question, alignment: undefined };
  const partial = matcher.partialRecord(unaligned);
  const asked = record
    ? [
        [record, question],
        [record, unaligned],
        [{ ...record, rivals: [], known: [] }, unaligned],
        [{ ...record, targets: record.targets.map(redesigned), rivals: record.rivals.map(redesigned) }, unaligned],
      ]
    : [];
  if (matcher.phrasesAsked(unaligned).length > 0) asked.push([partial, unaligned]);
  return asked.flatMap(([known, about]) => {
    const all = matcher
      .rank(known, about, known.targets[0])
      .slice(0, 4 * NEAREST)
      .map(matcher.judge);
    const open = all.filter(({ ruledOut }) => !ruledOut);
    const wanted = open.filter(({ candidate }) => right.includes(candidate.ref));
    const isLayer = ({ candidate }) =>
      sameControl.includes(candidate.ref) || wanted.some((other) => matcher.areNested(other.candidate, candidate));
    const layers = open.filter((next) => !wanted.includes(next) && isLayer(next));
    // A control counts once, by its best layer.
    const others = [];
    for (const next of open.filter((other) => !wanted.includes(other) && !layers.includes(other)))
      if (!others.some(({ candidate }) => matcher.areNested(candidate, next.candidate))) others.push(next);
    const sample = (rest, mayBeGone) => ({
      candidates: [...wanted, ...rest.slice(0, NEAREST)].map(matcher.featuresOf),
      right: [...wanted.keys()],
      mayBeGone,
    });
    // Where a rule has ruled out the right element, the case says nothing about the others.
    if (right.length > 0 && wanted.length === 0) return [];
    // The ranker also tells the element from its known look-alikes, so it must learn what sets those apart.
    const lookAlikes = all.filter(
      (next) => next.ruledOut && next.candidate.kind === next.target.kind && !isLayer(next),
    );
    const contests = wanted.length > 0 ? [layers, lookAlikes].filter((rest) => rest.length > 0) : [];
    const namesakes = known.known.length === 0 && !known.isPartial && wanted[0] ? namesakesOf(wanted[0], matcher) : [];
    return [
      sample(others, true),
      ...namesakes.map((candidate) => ({ candidates: [matcher.featuresOf(candidate)], right: [], mayBeGone: true })),
      ...contests.map((rest) => sample(rest, false)),
    ].filter(({ candidates }) => candidates.length > 0);
  });
}
