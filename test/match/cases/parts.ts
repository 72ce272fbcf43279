// Actions, selectors and pieces of pages that several tables use.

/** Where every page of a case seems to come from. */
export const ORIGIN = 'http://app.test';

export const SHOWN = 'to.be.visible';
export const TEXT = 'to.have.text';
export const COUNT = 'to.have.count';

/** Asks for the whole name, where `byRole` asks for a part of it as `getByRole` does. */
export const named = (name, role = 'button') => `role=${role}[name="${name}"]`;
export const byRole = (name, role = 'button') => `internal:role=${role}[name="${name}"i]`;
export const labelled = (label) => `internal:label="${label}"i`;
export const text = (words) => `internal:text="${words}"i`;
export const hasText = (words) => `internal:has-text="${words}"i`;

/** The attribute of the element that should be found. */
export const mark = (isWanted) => (isWanted ? 'is' : '');

export const input = (label, attributes) => `<p><label>${label} <input ${attributes}></label></p>`;

export const booking = (marked) => `<main><h1>Your booking</h1><form>
${input('Guest', 'id="guest" name="guest"')}${input('Room', `${mark(marked === 'room')} id="room" name="room"`)}
<div class="buttons"><button ${mark(marked === 'book')} id="book" class="cta">Book now</button><button type="button" id="back">Go back</button></div>
</form></main>`;

export const crew = (names, { edit = 'edit', row = 'member', marked } = {}) =>
  `<h1>Crew</h1><table><thead><tr><th>Name</th><th>Rank</th><th></th></tr></thead><tbody>${names
    .map(
      (name) => `<tr class="${row}"><td>${name}</td><td>Mate</td><td>
<button ${mark(name === marked)} class="${edit}">Edit</button><button class="drop">Remove</button></td></tr>`,
    )
    .join('')}</tbody></table>`;

/** All its items are marked, unless one is named. */
export const list = (items, name = 'stop', marked = undefined) =>
  `<h1>Route</h1><ol>${items.map((item) => `<li ${mark(!marked || item === marked)} class="${name}">${item}</li>`).join('')}</ol>
<h2>Ports</h2><ul><li>Bergen</li><li>Cork</li></ul>`;

export const sections = (...titles) =>
  titles
    .map(
      (title) =>
        `<section><h2>${title}</h2>${input('Street', `id="${title}-street"`)}<button id="${title}-save">Save</button></section>`,
    )
    .join('');

export const modal = (html) =>
  `<div class="veil" style="position:fixed;inset:0;background:#0006"><div role="dialog" aria-modal="true" style="background:#fff;margin:150px auto;width:400px">${html}</div></div>`;
