/** How much each trait counts towards two sightings being one element. */
export const WEIGHTS = {
  // What a person goes by. Text survives 95% of releases.
  name: 3.2,
  label: 2.5,
  options: 2,
  icon: 1,
  // What a developer chose. These often drift, but when they hold they say much.
  testId: 2,
  fieldName: 2,
  href: 1.8,
  id: 1.4,
  attributes: 1.4,
  classes: 1.3,
  // What sort of thing it is.
  role: 0.8,
  tag: 0.5,
  // Where it belongs.
  item: 2,
  heading: 1,
  dialog: 0.8,
  landmark: 0.6,
  ancestors: 1.2,
  visible: 0.6,
  // Where it happens to be. These order the candidates, but never settle a tie: position survives 35% of releases.
  neighbours: 1.2,
  position: 1,
  size: 0.3,
  focus: 0.4,
};

export type Trait = keyof typeof WEIGHTS;

export const INCIDENTAL: readonly Trait[] = ['neighbours', 'position', 'size', 'focus'];

/** A trait that only one of the two has counts against them, but less than one on which they disagree. */
export const ONE_SIDED = 0.35;

export const THRESHOLDS = {
  /** Below this score a candidate is refused, whatever its grounds. */
  score: 0.33,
  /** With grounds as weak as a like name or like markup, the rest must agree more. */
  weakScore: 0.5,
  /** With no ground at all, a candidate with this score is proposed. */
  proposalScore: 0.45,
  /** With no record, the same for how near it comes to the locator's words. */
  suggestionScore: 0.3,
  /** The score that a candidate needs if its name or address may be a coincidence. */
  strayScore: 0.6,
  /** With more unknown controls than this, a page is likely to have the same words in a second place. */
  newcomers: 8,
  /** The lead in identity, over the runner-up, below which two candidates are tied. */
  margin: 0.05,
  /** How much more a candidate must resemble the target than any of its known look-alikes. */
  rivalMargin: 0.015,
  /** Candidates that go through the vetoes, from the top. */
  shortlist: 40,
  /** Pixels over which the credit for position falls to a third. */
  distance: 350,
};
