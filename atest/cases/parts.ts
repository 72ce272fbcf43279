// Pieces of pages and steps that several tables use.

export const click = (locator) => `await page.${locator}.click();`;
export const fill = (locator, value = 'some words') => `await page.${locator}.fill('${value}');`;
export const byName = (name, role = 'button') => `getByRole('${role}', { name: '${name}' })`;

export const input = (label, attributes) => `<p><label>${label} <input ${attributes}></label></p>`;

export const booking = `<main><h1>Your booking</h1><form onsubmit="return false">
${input('Guest', 'id="guest" name="guest" is="guest"')}${input('Room', 'id="room" name="room" is="room"')}
<div class="buttons"><button id="book" class="cta" is="book">Book now</button><button type="button" id="back" is="back">Go back</button></div>
</form></main>`;

export const crew = (names, { edit = 'edit', row = 'member' } = {}) =>
  `<h1>Crew</h1><table><thead><tr><th>Name</th><th>Rank</th><th></th></tr></thead><tbody>${names
    .map(
      (name) => `<tr class="${row}"><td>${name}</td><td>Mate</td><td>
<button class="${edit}" is="edit ${name}">Edit</button><button class="drop" is="drop ${name}">Remove</button></td></tr>`,
    )
    .join('')}</tbody></table>`;

export const list = (items, name = 'stop') =>
  `<h1>Route</h1><ol>${items.map((item) => `<li class="${name}" is="${item}">${item}</li>`).join('')}</ol>
<h2>Ports</h2><ul><li>Bergen</li><li>Cork</li></ul>`;

export const closes = `onclick="this.closest('.veil').remove()"`;
export const modal = (html, attributes = 'role="dialog" aria-modal="true"') =>
  `<div class="veil" style="position:fixed;inset:0;background:#0006"><div ${attributes} style="background:#fff;margin:150px auto;width:400px">${html}</div></div>`;

/** Shows `html` when a request has been answered. */
export const loads = (ms, html, status = 200) =>
  `<h1>Report</h1><div id="slot"></div><script>fetch('/api?ms=${ms}&status=${status}').then(({ ok }) => {
  if (ok) slot.innerHTML = ${JSON.stringify(html)};
})</script>`;
