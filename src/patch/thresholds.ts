/** What each way of writing a heal costs. The cheapest set that agrees wins. A place in the engine's ranking is 1. */
export const COST = {
  text: 0.1, // Editing a string, plus up to 1 for how much of it changes.
  reference: 0.3, // Going through a name: where either would do, the edit stays near the use.
  addOrDropCall: 0.6, // The other calls stay as they were written.
  replaceCall: 1.2, // As much as dropping one call and adding another.
  engineString: 6, // `role=button[name=…]` in a string reads worse than `getByRole`.
  loosen: 4, // A parameter that had to match exactly now matches as a substring.
  bypassDefinition: 14, // Leaving a stale constant or helper behind is worse than any alternative that mends it.
  dropListItem: 14, // So is losing an item of `a, b`, which may be there for another page.
  restartAtPage: 25, // And leaving a stale page-object locator behind.
  brittle: 50, // Any lasting selector is better, however it has to be written.
  noFix: 1000, // Any fix is better than none.
};

export const BEAM = 16; // Enough to leave the joint search a choice, and to keep a long chain quick.
/** How far each is followed. All can be circular, and real ones are a few steps deep. */
export const DEPTH = {
  calls: 3,
  handovers: 4,
  modules: 4,
  rewrites: 5,
  users: 6,
  classes: 8,
  text: 12,
  members: 16,
  names: 20,
};
export const CONTEXT_LINES = 3; // Around a change in a patch, as git has by default.
