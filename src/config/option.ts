import * as z from 'zod/mini';

/** One setting: how it is checked, how it is spelt in a variable, and how it is explained. */
export interface Option<Value> {
  schema: z.ZodMiniType<Value>;
  fallback: Value;
  /** Completes "It must be …". */
  allowed: string;
  meaning: string;
  /** Turns a variable's text into a value for the schema to check. */
  read(text: string): unknown;
  /** A secret is never echoed in an error. */
  secret?: boolean;
}

function readFlag(value: string): boolean | string {
  if (/^(true|1|yes|y|on)$/i.test(value)) return true;
  return /^(false|0|no|n|off)$/i.test(value) ? false : value;
}

export function flag(fallback: boolean, meaning: string): Option<boolean> {
  return { schema: z.boolean(), fallback, meaning, allowed: 'true or false', read: readFlag };
}

export function choice<const Value extends string>(
  values: readonly Value[],
  fallback: NoInfer<Value>,
  meaning: string,
): Option<Value> {
  const read = (value: string): string => {
    const switched = readFlag(value);
    if (typeof switched === 'boolean') return switched ? 'on' : 'off';
    return value.toLowerCase().replace(/[\s_]+/g, '-');
  };
  return { schema: z.enum(values), fallback, meaning, allowed: `one of ${values.join(', ')}`, read };
}

export function list<const Value extends string>(
  values: readonly Value[],
  fallback: NoInfer<Value>[],
  meaning: string,
): Option<Value[]> {
  const read = (value: string): string[] => value.toLowerCase().match(/[^\s,;"'[\]]+/g) ?? [];
  return { schema: z.array(z.enum(values)), fallback, meaning, allowed: `a list of ${values.join(', ')}`, read };
}

export function count(fallback: number, meaning: string): Option<number> {
  const read = (value: string): unknown => (/^\d+(_\d{3})*$/.test(value) ? Number(value.replaceAll('_', '')) : value);
  return { schema: z.int().check(z.minimum(0)), fallback, meaning, allowed: 'a whole number, 0 or more', read };
}

const someText = (): z.ZodMiniType<string> => z.string().check(z.minLength(1));

export function text(fallback: string, meaning: string): Option<string> {
  return { schema: someText(), fallback, meaning, allowed: 'a text that is not empty', read: (value) => value };
}

export function optionalText(meaning: string): Option<string | undefined> {
  return { ...text('', meaning), schema: z.optional(someText()), fallback: undefined };
}
