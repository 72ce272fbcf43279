const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)$/i;
// Anything shorter is a placeholder such as "ollama", and would blank out ordinary words.
const SHORTEST = 8;

/** The values of settings or variables that are named like secrets, longest first, since one may contain another. */
export function secretsIn(...sources: object[]): string[] {
  return sources
    .flatMap((source) => Object.entries(source))
    .flatMap(([name, value]) => (SECRET_NAME.test(name) && typeof value === 'string' ? [value] : []))
    .filter((value) => value.length >= SHORTEST)
    .sort((a, b) => b.length - a.length);
}
