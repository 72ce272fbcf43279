/** Which step a record belongs to. */
export interface RecordKey {
  project: string;
  selector: string;
  /** The shape of the page's address. */
  page: string;
  /** A hash of the test's file and titles. */
  test: string;
  /** How many earlier steps of the test used this selector on this page. */
  use: number;
}

/** What a locator found on a green run. */
export interface RecordEntry extends RecordKey {
  /** The selector without its quoted arguments, for steps whose arguments are new in each run. */
  shape: string;
  /** A short fingerprint, enough to confirm that nothing changed. */
  print: string;
  /** The element, its context and its look-alikes, as JSON. Only `src/match` knows what is inside. */
  body: string;
}

/** A heal whose test passed. A later run checks it against the page before it relies on it. */
export interface RememberedHeal {
  project: string;
  selector: string;
  page: string;
  by: 'rules' | 'model';
  /** The replacement and the element that it found, as JSON. Only the locator-drift detector knows what is inside. */
  body: string;
}
