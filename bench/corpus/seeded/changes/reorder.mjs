/** Rows, cards, fields, sections and buttons change places among their siblings. */
export function reorder($, random) {
  for (const parent of $('main, form, fieldset, section, tbody, ul, .card-grid, .button-row')) {
    $(parent).append(random.shuffle($(parent).children(':not(h1, h2, legend)').toArray()));
  }
}
