/** Layout components wrap controls, texts and the contents of sections. */
export function addWrappers($, random) {
  for (const element of $('body').find('input, select, textarea, button, a, span')) {
    if (random.chance(0.8))
      $(element).wrap(`<span class="${random.pick(['slot', 'control-root', 'tooltip-anchor'])}"></span>`);
  }
  for (const element of $('form, section, article, li:has(p)')) {
    if (random.chance(0.7)) $(element).wrapInner('<div class="stack"><div class="stack-inner"></div></div>');
  }
}
