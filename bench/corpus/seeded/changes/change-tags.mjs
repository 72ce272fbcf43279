const TABLE_ROLES = { table: 'table', thead: 'rowgroup', tbody: 'rowgroup', tr: 'row', th: 'columnheader', td: 'cell' };
const PLAIN = { span: 'strong', p: 'div', h2: 'h3', h3: 'h4', article: 'div', section: 'div', ul: 'div', li: 'div' };

/** The same page from other elements: links for buttons and back, an ARIA grid for a table, other text tags. */
export function changeTags($, random) {
  // One choice for the page, as when a shared button component is rewritten.
  const buttonTag = random.pick(['a', 'div']);
  for (const element of $('body *')) {
    const { name, attribs } = element;
    const become = (tag, attributes = {}) => {
      element.name = tag;
      $(element).attr(attributes);
    };
    if (name === 'button' && ['submit', 'reset'].includes(attribs.type)) {
      become('input', { value: $(element).text() });
      $(element).empty();
    } else if (name === 'button') {
      become(buttonTag, {
        type: null,
        ...(buttonTag === 'a' ? { href: '#' } : { role: attribs.role ?? 'button', tabindex: '0' }),
      });
    } else if (name === 'a' && (attribs.href === '#' || $(element).is('.btn'))) {
      become('button', { href: null, type: 'button' });
    } else if (name in TABLE_ROLES) become('div', { role: TABLE_ROLES[name] });
    else if (name in PLAIN) become(PLAIN[name]);
  }
}
