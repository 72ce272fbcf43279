// The next release. Some things were renamed or reworded, which breaks locators but harms no customer. The search
// button has new words, and deleting a reminder asks first. There are also two real bugs: the rows of the cart have
// lost their Remove button, and a reminder is no longer sent to the server.
import { money } from './products.mjs';

export const header = (count) => `
  <header>
    <a class="brand" href="/">Greenhouse</a>
    <a href="/cart">Cart</a>
    <span class="badge" data-testid="cart-badge">${count}</span>
  </header>`;

const card = ({ id, name, note, price, picture, tint }) => `
  <li class="product-tile">
    <div class="picture" style="background: ${tint}" aria-hidden="true">${picture}</div>
    <h2>${name}</h2>
    <p>${note}</p>
    <form method="post" action="/add">
      <strong>${money(price)}</strong>
      <input type="hidden" name="id" value="${id}">
      <button>Add to cart</button>
    </form>
  </li>`;

export const catalogue = (products) => `
  <h1>Plants for every room</h1>
  <form role="search">
    <input id="plant-search" type="search" name="q" aria-label="Search plants" placeholder="Search plants">
    <button class="quiet">Look up</button>
  </form>
  <ul>${products.map(card).join('')}</ul>`;

const row = ({ name, price, count }) => `
  <tr>
    <th scope="row">${name}</th>
    <td>${count}</td>
    <td>${money(price * count)}</td>
    <td></td>
  </tr>`;

export const cart = (lines, total) => `
  <h1>Your cart</h1>
  <table>${lines.map(row).join('')}</table>
  <form method="post" action="/coupon">
    <input name="coupon" placeholder="Discount code">
    <button class="quiet">Apply</button>
  </form>
  <footer>
    <form method="post" action="/empty"><button class="quiet">Empty cart</button></form>
    <p>Total <strong id="total">${money(total)}</strong></p>
    <a class="button" href="/checkout">Continue to delivery</a>
  </footer>`;

export const checkout = () => `
  <h1>Delivery</h1>
  <form class="stack" method="post" action="/order">
    <label>Full name <input name="name" required></label>
    <label>Street <input name="street" required></label>
    <label>Postal code <input name="postcode" required></label>
    <button id="order" type="submit">Place your order</button>
  </form>`;

export const reminders = () => `
  <h1>Watering reminder</h1>
  <div id="reminder" class="stack">
    <label>Remind me on <select><option>Monday</option><option>Friday</option></select></label>
    <button id="save-reminder" onclick="save()">Save</button>
    <button class="quiet" onclick="question.showModal()">Delete</button>
  </div>
  <p id="notice" role="status"></p>
  <dialog id="question">
    <h2>Delete this reminder?</h2>
    <button onclick="question.close(); drop()">Yes, delete</button>
    <button class="quiet" onclick="question.close()">Keep it</button>
  </dialog>
  <script>
    async function save() {
      notice.textContent = 'Reminder saved';
    }
    async function drop() {
      await fetch('/api/reminder', { method: 'DELETE' });
      notice.textContent = 'Reminder deleted';
    }
  </script>`;
