export type Words = Pick<RegExp, 'test'>;

/** Any of these phrases, as whole words. Compiling them all takes 15 ms, which a green run should not pay. */
export function anyOf(phrases: string): Words {
  let pattern: RegExp | undefined;
  // Scripts without spaces have no word boundaries to ask for.
  const whole = (phrase: string): string =>
    /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(phrase) ? `(?<!\\p{L})${phrase}(?!\\p{L})` : phrase;
  return {
    test(text) {
      pattern ??= new RegExp(phrases.split('|').map(whole).join('|'), 'iu');
      return pattern.test(text);
    },
  };
}
