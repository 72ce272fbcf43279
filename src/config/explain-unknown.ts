import { variableOf } from './resolve-settings.js';
import { OPTIONS } from './schema.js';

/** The warning for an option or variable that does not exist, with the name that was probably meant. */
export async function explainUnknown(name: string): Promise<string> {
  const { default: Fuse } = await import('fuse.js');
  const isVariable = /^HEAL_/i.test(name);
  const known = Object.keys(OPTIONS);
  const [nearest] = new Fuse(known, { threshold: 0.5 }).search(name.replace(/^HEAL_|_/gi, ''));
  const hint = nearest ? ` Did you mean ${isVariable ? variableOf(nearest.item) : `heal.${nearest.item}`}?` : '';
  return `${isVariable ? `The variable ${name}` : `The option heal.${name}`} does not exist, and is ignored.${hint}`;
}
