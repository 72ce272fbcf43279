// An echo is a typed value as the page repeats it.
// It is stored as the number of its value and the form that the page gave it, such as `upper`. The form must
// not give the value away, and must be enough to write the very same echo again.

const inForm = (value: string): string => new URLSearchParams({ '': value }).toString().slice(1);

const FORMS: Record<string, (value: string) => string> = {
  same: (value) => value,
  spaced: (value) => value.replace(/\s+/g, ' '),
  upper: (value) => value.toUpperCase(),
  lower: (value) => value.toLowerCase(),
  form: inForm,
  url: (value) => inForm(value).replaceAll('+', '%20'),
  json: (value) => JSON.stringify(value).slice(1, -1),
};
const LETTER = /[\p{L}\p{N}]/gu;
/** A layout such as `xxxx-XXXX` holds only these marks, so that those of a password stay out of it. */
const LAYOUT = /^[xX\s_+./()-]+$/;

/** The form in which `echo` repeats `value`: a name, with a length if it is cut short, or a layout. Empty if none fits. */
export function formOf(echo: string, value: string): string {
  if (echo === value) return '';
  const layout = echo.replace(LETTER, (char) => (char === char.toLowerCase() ? 'x' : 'X'));
  const names = Object.keys(FORMS);
  const forms = [...names, ...(LAYOUT.test(layout) ? [layout] : []), ...names.map((name) => `${name}:${echo.length}`)];
  return forms.find((form) => writeIn(form, value) === echo) ?? '';
}

export function writeIn(form: string, value: string): string {
  if (LAYOUT.test(form)) {
    const letters = value.match(LETTER) ?? [];
    if (letters.length !== form.match(/x/gi)?.length) return value;
    let next = 0;
    return form.replace(/x/gi, (place) => letters[next++]?.[place === 'x' ? 'toLowerCase' : 'toUpperCase']() ?? '');
  }
  const [name = '', length] = form.split(':');
  return (FORMS[name]?.(value) ?? value).slice(0, length ? Number(length) : undefined);
}
