import { replaceIds } from './replace-ids.mjs';

const camel = (name) => name.replace(/[-_](\w)/g, (_, letter) => letter.toUpperCase());
const CONVENTIONS = [camel, (name) => `fh-${name}`, (name) => name.split(/[-_]/).reverse().join('__')];

/** New naming conventions for ids, classes, field names and test ids. */
export function renameAttributes($, random) {
  replaceIds($, random.pick(CONVENTIONS));

  const toClass = random.pick([...CONVENTIONS, (name, hash) => `${camel(name)}_${hash}`, (_, hash) => `css-${hash}`]);
  const classes = new Map();
  const rename = (name) => classes.get(name) ?? classes.set(name, toClass(name, random.token())).get(name);
  for (const { attribs } of $('[class]')) attribs.class = attribs.class.split(' ').map(rename).join(' ');
  $('style').text((_, css) => css.replace(/\.([a-z][\w-]*)/g, (_, name) => `.${rename(name)}`));

  for (const { attribs } of $('body [name]')) attribs.name = camel(attribs.name);
  const testId = random.pick(['data-test', 'data-qa', 'data-testid']);
  for (const element of $('[data-testid]')) {
    const value = element.attribs['data-testid'];
    $(element)
      .removeAttr('data-testid')
      .attr(testId, testId === 'data-testid' ? `app.${camel(value)}` : value);
  }
}
