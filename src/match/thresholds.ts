/** How much each trait counts towards a candidate being the recorded element. */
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

/** The least probability of being the element, for a heal and for a proposal. */
export const CONFIDENCE = { heal: 0.6, proposal: 0.2 };

export const THRESHOLDS = {
  suggestionScore: 0.3, // With no record, a candidate that comes this near to the locator's words is proposed.
  margin: 0.05, // The lead in identity, over the runner-up, below which two candidates are tied.
  rivalMargin: 0.015, // How much more a candidate must resemble the target than any of its known look-alikes.
  claim: 0.45, // With less likeness to a look-alike, a candidate is not shown to be that one.
  shortlist: 40, // Candidates that go through the vetoes, from the top.
  distance: 350, // Pixels over which the credit for position falls to a third.
};

export const REMEMBERED = 4096; // Texts that are kept taken apart: all of an ordinary page's, in about a megabyte.
export const LONGEST_CAPTION = 16; // Words. A longer text is a container's, and changes with its content.
export const LONGEST_PREFIX = 3; // A word of markup this short, such as `fa` or `dt`, is a library's.
/** Levels of a trait, for evidence that asks about that trait alone. */
export const AGREEMENT = { against: 0.3, little: 0.4, half: 0.5, mostly: 0.8 };
export const SAME_OPTIONS = 0.7; // A select may gain or lose a few.
export const BLOCK_WORDS = 4; // With fewer, one word is too much of a text for the rest to show it.
export const LEVELS = { wrapper: 3, row: 4, surroundings: 8 }; // How many ancestors count as each.
/** For what agrees only in part. Shared words leave room for another meaning. */
export const CREDIT = { sharedWords: 0.8, sameKind: 0.6, otherDialog: 0.5, cannotAct: 0.5, heir: 0.15 };
/** What a release renames or adds says little about one candidate. */
export const WEIGHT_OF = { lostWord: 0.4, addedAttribute: 0.25 };
/** The lengths that Fuse searches in one pass, and half a word wrong. */
export const FUZZY = { pattern: 32, name: 60, threshold: 0.5 };
export const SHORTEST_SENTENCE = 3; // Words. Fewer before a button are mostly a neighbour's caption.
export const SAMPLE = 8; // Recorded items that are looked for. A few show what the list is made of now.
/** The locator's own words are less sure than a record, and a model reads few options. */
export const UNRECORDED = { confidence: 0.8, offered: 30 };
/** Shares in how near a candidate is to the locator's words, and what is left if it cannot be clicked. */
export const RESEMBLANCE = { covered: 0.4, closest: 0.3, spelling: 0.3, notAControl: 0.7 };
export const SAME_MESSAGE = 0.6; // The share of its words that a message must keep.
export const LONGEST_COMMAND = 12; // Words. A longer text is a panel's, and no order to the app.
export const SMALL_BLOCK = 3; // Texts. A control in a block with no more is about them.
/** A word that a person chose changes case or to digits less often. */
export const HASH = { length: 4, turns: 3, lengthInLetters: 5, turnsInLetters: 4 };
export const WORD = { stem: 4, ending: 4 }; // A shorter stem starts too many words, and a longer ending makes another.
/** How surely something that is unique on both pages marks one element. A class may be a state that has moved on. */
export const PIN = { words: 1, id: 1, key: 0.7, class: 0.3, wordOfClass: 0.1, local: 0.5 };
export const PAIRING = {
  rounds: 3, // Each settles what is unique within the containers of the last: the page, a table, a row.
  levels: 16, // Ancestors that a pin speaks for. Further up, nearer pins have decided.
  share: 0.5, // Two parts that share less of their pins are two containers.
  look: 0.3, // Markup and size only order the parts that hold the same pins.
  size: 0.2,
  beside: 4, // Pins on each side that count as an element's neighbours.
};
export const RENAME = {
  agreement: 0.6, // Of the pairs that have either name, the share that must have both.
  votes: 2, // One pair may be one element that was replaced.
  ofARelease: 3, // With so many renames around it, a container's own is no accident.
};
export const UNMOVED = 0.8; // An element with this much of its neighbours has the nearest on both sides.
/** The log-odds that each feature adds. `npm run bench:confidence` fits them; do not set them by hand. */
export const FITTED = {
  always: -7.3,
  likeness: 5.6,
  sameName: 0.6,
  words: 1.8,
  anchored: 3.3,
  sameAddress: 0,
  evidence: 2.8,
  strongEvidence: 0.2,
  sameIcon: 0.9,
  position: 2,
  size: 1,
  aligned: -1.6,
  heir: 0.9,
  heirInPlace: 2.1,
  neighbours: 0.4,
};
export const TELLING_WORDS = 3; // With this many words after its first, a name is hardly the same by chance.
export const FEW_NEWCOMERS = 4; // With more unknown controls, a page may have the same words in a second place.

/** What `repair` may try. Each wrong guess costs a run of the test, and is acted on. */
export const GUESS = {
  most: 4,
  mostRead: 10, // A read is tried on the spot, and changes nothing.
  ofTheBest: 0.75, // A guess with less of the best one's promise is hardly the element, even if the test would pass.
  ofTheBestWords: 0.9, // The same with no record, where nothing but the words keeps a neighbour out.
  neighbours: 0.5, // With nothing else for it, a candidate must have this much of the element's neighbours.
  byWords: 0.4, // With no record, it must come this near to the locator's words.
};
/** What each adds to the likeness of a guess. */
export const PROMISE = { neighbours: 0.25, words: 0.3, sameAction: 0.25, heir: 0.1, evidence: 0.1 };
/** How near a candidate's markup is to a name that a locator asks for. */
export const NEARNESS = {
  moved: 0.95, // The same value in another attribute.
  inWords: 0.9, // All of its words, and no others.
  around: 0.6, // What a word counts for on a wrapper.
  covered: 0.7, // The share of covering the name's words. The rest is for having one name that is like it.
  tag: 0.25, // The weight of a tag or a role beside a name.
  scope: 0.5, // The weight of a scope beside the element itself.
  goneScope: 0.2, // The same for one that nothing around the element is like.
};
