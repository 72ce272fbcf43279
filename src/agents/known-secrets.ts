import type { Settings } from '../config/schema.js';

const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)$/i;
// Anything shorter is a placeholder such as "ollama", and would blank out ordinary words.
const SHORTEST = 8;

/** The model's keys and the environment's secrets, longest first, since one may contain another. */
export function knownSecrets(settings: Settings, env: NodeJS.ProcessEnv = process.env): string[] {
  return [...Object.entries(settings), ...Object.entries(env)]
    .flatMap(([name, value]) => (SECRET_NAME.test(name) && typeof value === 'string' ? [value] : []))
    .filter((value) => value.length >= SHORTEST)
    .sort((a, b) => b.length - a.length);
}
