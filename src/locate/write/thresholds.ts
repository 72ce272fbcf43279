// How new selectors are ranked. The cheapest that the page confirms is used; one changed name costs about 1.

/** How much less lasting something is than a test id. */
export const HANDLE = {
  id: 0.1, // Nearly as deliberate as a test id.
  name: 0.2, // The server depends on it.
  class: 0.3, // It changes with the design.
  attribute: 0.6, // It is mostly there for something else.
  state: 1.2, // Added for a class that comes and goes.
  variant: 1.25, // A block's class with a suffix mostly says how it looks. It goes after the block in a scope.
  styling: 1.5, // A utility class says nothing about its element.
  counted: 1.5, // Added for a number, which moves on to the next element.
  generated: 5, // The next build changes it.
  lasting: 1, // Below this, a handle is none of the last five.
};

/** Changes to one token or query of the stale selector. */
export const TOKEN = {
  moved: 0.3, // The same value in another attribute, or another tag: hardly a change.
  swap: 0.5, // The least for any other value.
  otherSort: 0.5, // Added for a class in place of an id, or another kind of query.
  unlike: 1.2, // Added in full for a value that shares no word with the old one.
  mostForState: 0.3, // A state in place of a state is as lasting as the test wants it.
  mostForId: 1.05, // A sound id for an id beats dropping it.
  vaguer: 2, // Added for a class that says less than the old name, so that a role and a name go first.
  otherVariant: 2, // Added for a variant that the old name did not ask for, for the same reason.
  dropped: 1.1, // The selector then says less.
  bare: 1.5, // Added if only a tag is left, which would find the element by luck.
  repeated: 9, // The same name twice in a compound is never wanted.
  text: 1, // Other words.
  reworded: 0.3, // Added for other words in the same query.
  rewordedElsewhere: 2, // Added for other words in another kind of query.
  stem: 0.6, // The lasting start of the hashed class that was asked for.
  otherStem: 2.5, // That of another hashed class.
};

/** Changes to the shape of the stale selector. */
export const EDIT = {
  loosened: 0.4, // "Anywhere in" for "child of" says a little less.
  deeper: 0.5, // So does a text that may be in a child.
  dropped: 0.8, // A bare tag or position says little.
  droppedName: 2, // A named scope says more.
  filterText: 2, // A filter's text is mostly a parameter.
  farAncestor: 0.6, // Added in full for a scope that is nothing like the old one.
  perLevel: 0.03, // Only to order ancestors that are equally alike.
  inside: 0.4, // The old selector stays whole, and goes one step further.
  perInside: 0.1, // Keeps the shortest of those first.
  named: 0.6, // Narrowing by the element's name is what a person would do.
  namedExactly: 0.7, // The same, if that is not enough.
  exclusion: 1, // Narrowing by what it is not.
  visible: 1.3, // Narrowing by a state.
  handle: 1.4, // Narrowing by more markup.
  scope: 1.5, // Narrowing by an ancestor.
  first: 0.05, // Added for taking the first of several, so that a selector which finds no other goes before.
  renaming: 2, // Below this, an edit has changed names and has dropped next to nothing.
  path: 4, // Added for a path of positions: it has broken once, and mending it sets up the next break.
};

/** New locators, in the order that Playwright's guide recommends. */
export const FRESH = {
  base: 2.2, // More than a small edit, and less than one that leans on a counted id.
  keptScope: -0.3, // The old scope may hold the test's parameters.
  query: { role: 0.1, label: 0.2, attribute: 0.45, text: 0.9 }, // By its words.
  filtered: 0.6, // By a handle and the text that the old locator had, which goes before a handle alone.
  exact: 0.05, // Added for an exact match, which is used only where the loose one finds more.
  digits: 1.2, // Added for a count or a price, which changes with the page's state.
  css: { class: 0.7, other: 0.4 }, // Added to the cost of a handle.
  bare: { role: 1.6, tag: 2, child: 2.1 }, // With no name, it is alone only by luck.
  scope: { dialog: 0.5, row: 0.55, handle: 0.6, section: 0.7, label: 0.8, landmark: 0.9 }, // What users go by is first.
  perLevel: 0.05, // A nearer scope is likelier to move with the element.
  xpath: 0.4, // Added where a framework needs XPath for words, so that a sound id goes first.
  longestText: 80, // A longer text makes an unreadable locator.
};

/** How many of the cheapest are kept at each stage, so that their combinations stay few. */
export const KEPT = { edits: 24, narrowed: 3, ofUnit: 8, ofToken: 4, ofAncestors: 6, editScopes: 5, handles: 4 };

/** How many ancestors are looked at. One further up is mostly layout. */
export const LEVELS = { wrapper: 3, editScope: 8, freshScope: 10, staleScope: 12 };
