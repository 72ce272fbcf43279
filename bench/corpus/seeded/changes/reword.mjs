/** The page's own list of rewordings is applied to its texts, placeholders and ARIA labels. */
export function reword($, _random, { rewordings }) {
  const reworded = (text) => text.replace(/\S(.*\S)?/s, (words) => rewordings[words] ?? words);
  for (const { children, attribs } of $('body *')) {
    for (const node of children) if (node.type === 'text') node.data = reworded(node.data);
    for (const name of ['placeholder', 'aria-label']) if (attribs[name]) attribs[name] = reworded(attribs[name]);
  }
}
