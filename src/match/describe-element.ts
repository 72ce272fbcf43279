import type { Facts, Markup } from '../dom/facts.js';
import { titleOf } from './element-record.js';

export const quoted = (text: string, length = 60): string =>
  `"${text.length > length ? `${text.slice(0, length - 1)}…` : text}"`;

/** Such as `div#menu` or `button.primary`. */
export const describeMarkup = ({ tag, attrs, classes }: Markup): string =>
  `${tag}${
    attrs.id
      ? `#${attrs.id}`
      : classes
          .slice(0, 2)
          .map((name) => `.${name}`)
          .join('')
  }`;

/** Such as `button#save "Save changes" under "Edit profile"`. */
export function describeElement(element: Facts): string {
  const title = titleOf(element);
  return [describeMarkup(element), title && quoted(title), describeContext(element)].filter(Boolean).join(' ');
}

export function describeElements([first, ...rest]: Facts[]): string {
  const one = first ? describeElement(first) : '';
  return rest.length > 0 ? `${rest.length + 1} elements like ${one}` : one;
}

export function describeContext({ label, name, context: { item, heading, dialog } }: Facts): string {
  const [key] = item?.row ? item.keys : [];
  return [
    label && label !== name && `labelled ${quoted(label)}`,
    key && key !== heading && `in the row ${quoted(key)}`,
    heading && heading !== dialog && `under ${quoted(heading)}`,
    dialog && (dialog === 'dialog' ? 'in a dialog' : `in the dialog ${quoted(dialog)}`),
  ]
    .filter(Boolean)
    .join(', ');
}
