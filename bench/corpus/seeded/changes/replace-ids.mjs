/** Gives every id a new value, and keeps labels attached. */
export function replaceIds($, toId) {
  for (const element of $('[id]')) {
    const id = toId(element.attribs.id);
    $(`[for="${element.attribs.id}"]`).attr('for', id);
    element.attribs.id = id;
  }
}
