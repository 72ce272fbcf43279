/** What each way of writing a heal costs. The cheapest set that agrees is taken. One place in the engine's ranking is 1. */
export const COST = {
  /** Editing a string, plus up to 1 for how much of it changes. */
  text: 0.1,
  /** Going through a name: where either would do, the edit stays near the use. */
  reference: 0.3,
  addOrDropCall: 0.6,
  replaceCall: 1.2,
  /** `role=button[name=…]` in a string reads worse than `getByRole`. */
  engineString: 6,
  /** A parameter that had to match exactly now matches as a substring. */
  loosen: 4,
  /** Leaving a stale constant or helper behind is worse than any alternative that mends it. */
  bypassDefinition: 14,
  /** So is leaving a stale page-object locator behind. */
  restartAtPage: 25,
  brittle: 50,
  noFix: 1000,
};
