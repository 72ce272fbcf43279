// What stands in a text in place of something hidden:
//   ‹1›, ‹1:upper›   a value that the test typed, and the form in which the page repeated it
//   ‹01›             one that it pressed or pasted
//   ‹0011234567›     one that the run shares
//   ‹=abcdefgh12›    a seal: a digest by which the text is found on the page again
//   ‹secret›         anything else, for good

export const SECRET = '‹secret›';
export const NUMBERED: RegExp = /‹(\d+)(?::([^›]+))?›/g;
export const SEALED: RegExp = /‹([#=@*])[a-p]+(\d+)›/g;
const MARKERS = /(‹(?:\d+(?::[^›]+)?|[#=@*]\w+|secret)›)/;

/** What `split` has captured. */
export const isOdd = (_: string, index: number): boolean => index % 2 === 1;

export const markersOf = (text: string): string[] => text.split(MARKERS).filter(isOdd);

export const outsideMarkers = (text: string, change: (part: string) => string): string =>
  text
    .split(MARKERS)
    .map((part, index) => (isOdd(part, index) || part === '' ? part : change(part)))
    .join('');

export const withMarkersAs = (text: string, mark: string): string =>
  text
    .split(MARKERS)
    .map((part, index) => (isOdd(part, index) ? mark : part))
    .join('');
