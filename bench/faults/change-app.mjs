/**
 * Runs in every page before the app does. It gives each step's element its test id, and one of them a fault.
 * It is sent as it stands, so it uses nothing from outside itself.
 */
export function changeApp({ hooks, trial }) {
  const WORDS = ['title', 'aria-label', 'placeholder'];
  const faulty = new WeakSet();
  const captionOf = (element) => element.labels?.[0] ?? element;

  function swapWords(element) {
    const words = document.createTreeWalker(captionOf(element), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (words.nextNode()) if (words.currentNode.data.trim()) texts.push(words.currentNode);
    for (const [at, text] of texts.entries()) text.data = at === 0 ? trial.caption : '';
    for (const name of [...WORDS, ...(element.matches('input[type=submit]') ? ['value'] : [])])
      if (![null, trial.caption].includes(element.getAttribute(name))) element.setAttribute(name, trial.caption);
  }

  function spoil(element) {
    faulty.add(element);
    if (trial.fault === 'state swapped') element.checked = !element.checked;
    if (trial.fault === 'disabled') element.setAttribute('disabled' in element ? 'disabled' : 'aria-disabled', 'true');
    if (trial.fault === 'request sent elsewhere' && trial.sends === 'link') element.href = trial.otherPage;
  }

  const plant = () => {
    for (const { css, text = '', hook, isChanged } of hooks) {
      const element = [...document.querySelectorAll(css)].find(
        (next) => next.dataset.testid === hook || next.textContent.includes(text),
      );
      // An app may write its captions late, as when it has loaded their translations.
      if (element && isChanged && trial.fault === 'words swapped') swapWords(element);
      if (!element || element.dataset.testid) continue;
      element.dataset.testid = hook;
      if (isChanged) spoil(element);
    }
  };
  new MutationObserver(plant).observe(document, { childList: true, subtree: true, attributeFilter: WORDS });

  let isArmed = false;
  /** The server still gets the request at its old path, so the app works on. Only the browser's request shows the fault. */
  const divert = (address) => {
    const url = new URL(address, location.href);
    const query = new URLSearchParams(url.search);
    query.set('meant', url.pathname);
    return `${url.pathname.replace(/[^/]*\/?$/, trial.pathWord)}?${query}`;
  };
  const onEvent = (event) => {
    const element = event.composedPath().find((node) => faulty.has(node));
    if (!element) return;
    if (trial.fault === 'listener lost' || trial.fault === 'disabled') {
      event.stopPropagation();
      if (event.type === 'click') event.preventDefault();
    }
    if (!/^(click|input)$/.test(event.type)) return;
    if (trial.fault === 'exception') throw new TypeError("Cannot read properties of undefined (reading 'id')");
    if (trial.fault !== 'request sent elsewhere') return;
    // A router's own handler would go to the old address, whatever the link says.
    if (trial.sends === 'link') event.stopPropagation();
    isArmed = trial.sends === 'script';
    const form = trial.sends === 'form' && (element.form ?? document.querySelector('#action_form'));
    if (form) form.action = divert(form.action);
  };
  const events = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'input', 'change', 'keyup'];
  for (const type of [...events, 'keydown']) addEventListener(type, onEvent, true);

  const [{ open }, { fetch }] = [XMLHttpRequest.prototype, window];
  XMLHttpRequest.prototype.open = function (method, address, ...rest) {
    return open.call(this, method, isArmed ? divert(address) : address, ...rest);
  };
  window.fetch = (address, ...rest) => fetch(isArmed ? divert(address) : address, ...rest);
}
