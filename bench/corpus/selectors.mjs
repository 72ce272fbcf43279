// What `getByRole` and its kin compile to, since a case holds its locator as a string.
export const byRole = (role, name) => `internal:role=${role}[name=${JSON.stringify(name)}i]`;
export const byLabel = (label) => `internal:label=${JSON.stringify(label)}i`;
export const byPlaceholder = (text) => `internal:attr=[placeholder=${JSON.stringify(text)}i]`;
export const byTestId = (id) => `internal:testid=[data-testid=${JSON.stringify(id)}s]`;

/** Finds the answer to a case. The matcher never reads `is`, so the label tells it nothing. */
export const byAnswer = (name) => `[is~="${name}"]`;
