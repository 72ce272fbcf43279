/**
 * Runs in the page. Gives each id of `renames` its new name wherever it is used, and takes from each element of
 * `keyed` the attributes that spell its key. Returns how many elements moved, which must be none.
 */
export async function withhold({ renames, keyed }) {
  /** What a user sees or hears is evidence, even where a key was made from it. */
  const SHOWN = /^(title|alt|placeholder|value|type|role|style|class|id|aria-.*)$/;
  const REFERENCE = /^(for|form|list|headers|aria-(labelledby|describedby|controls|owns|activedescendant|details))$/;
  const names = new Map(renames);
  const elements = [...document.querySelectorAll('body *')];
  const boxOf = (element) => JSON.stringify(element.getBoundingClientRect());
  const fontsLoaded = () => {
    // Only a layout starts the loading.
    boxOf(document.body);
    return document.fonts.ready;
  };
  await fontsLoaded();
  const boxes = elements.map(boxOf);

  const lettersOf = (text) => text.toLowerCase().replace(/[^a-z\d]/g, '');
  const spells = (one, other) => one.length > 2 && other.length > 2 && (one.includes(other) || other.includes(one));
  for (const { index, value: key } of keyed) {
    const element = elements[index];
    for (const { name, value } of [...element.attributes]) {
      if (SHOWN.test(name) || REFERENCE.test(name)) continue;
      if (value !== key && !spells(lettersOf(value), lettersOf(key))) continue;
      // Without `href` it would no longer be a link.
      if (name === 'href') element.setAttribute(name, '#');
      else element.removeAttribute(name);
    }
  }

  const renameWords = (text) => text.replace(/\S+/g, (word) => names.get(word) ?? word);
  const renameAfter = (pattern, text) =>
    text.replace(pattern, (whole, sign, word) => (names.has(word) ? sign + names.get(word) : whole));
  for (const element of document.querySelectorAll('*')) {
    for (const attribute of element.attributes) {
      const { name, value } = attribute;
      const isWords = name === 'id' || name === 'class' || REFERENCE.test(name);
      const renamed = isWords ? renameWords(value) : SHOWN.test(name) ? value : renameAfter(/(#)([\w-]+)/g, value);
      if (renamed !== value) attribute.value = renamed;
    }
  }
  for (const style of document.querySelectorAll('style')) {
    const parts = style.textContent.split(/([{};])/);
    const inSelector = (part) => renameAfter(/([#.]|\[(?:for|id)=["']?)([\w-]+)/g, part);
    style.textContent = parts.map((part, at) => (parts[at + 1] === '{' ? inSelector(part) : part)).join('');
  }
  await fontsLoaded();
  return elements.filter((element, at) => boxOf(element) !== boxes[at]).length;
}
