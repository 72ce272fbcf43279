// The markup that the tests were written for.
import { money } from './products.mjs';

export const header = (count) => `
  <header>
    <a class="brand" href="/">Greenhouse</a>
    <a href="/cart">Cart</a>
    <span class="badge" data-testid="cart-count">${count}</span>
  </header>`;

const card = ({ id, name, note, price, picture, tint }) => `
  <li class="product-card">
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
    <input id="search" type="search" name="q" aria-label="Search plants" placeholder="Search plants">
    <button class="quiet">Search</button>
  </form>
  <ul>${products.map(card).join('')}</ul>`;

const row = ({ id, name, price, count }) => `
  <tr>
    <th scope="row">${name}</th>
    <td>${count}</td>
    <td>${money(price * count)}</td>
    <td><form method="post" action="/remove"><button class="quiet" name="id" value="${id}">Remove</button></form></td>
  </tr>`;

export const cart = (lines, total) => `
  <h1>Your cart</h1>
  <table>${lines.map(row).join('')}</table>
  <form method="post" action="/coupon">
    <input name="coupon" placeholder="Coupon code">
    <button class="quiet">Apply</button>
  </form>
  <footer>
    <form method="post" action="/empty"><button class="quiet">Empty cart</button></form>
    <p>Total <strong id="total">${money(total)}</strong></p>
    <a class="button" href="/checkout">Checkout</a>
  </footer>`;

export const checkout = () => `
  <h1>Delivery</h1>
  <form class="stack" method="post" action="/order">
    <label>Full name <input name="name" required></label>
    <label>Street <input name="street" required></label>
    <label>Postcode <input name="postcode" required></label>
    <button id="order" type="submit">Place order</button>
  </form>`;

export const reminders = () => `
  <h1>Watering reminder</h1>
  <div id="reminder" class="stack">
    <label>Remind me on <select><option>Monday</option><option>Friday</option></select></label>
    <button id="save" onclick="save()">Save</button>
    <button class="quiet" onclick="drop()">Delete</button>
  </div>
  <p id="notice" role="status"></p>
  <script>
    async function save() {
      await fetch('/api/reminder', { method: 'PUT' });
      notice.textContent = 'Reminder saved';
    }
    async function drop() {
      await fetch('/api/reminder', { method: 'DELETE' });
      notice.textContent = 'Reminder deleted';
    }
  </script>`;
