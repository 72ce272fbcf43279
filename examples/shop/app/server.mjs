// Serves the release in SHOP_RELEASE (1 or 2) on the port in PORT, or on a free one.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { PRODUCTS } from './products.mjs';

const release = process.env.SHOP_RELEASE ?? '1';
if (!['1', '2'].includes(release)) throw new Error(`SHOP_RELEASE is ${release}, but it must be 1 or 2.`);
const views = await import(`./release-${release}.mjs`);
const style = readFileSync(new URL('style.css', import.meta.url));

// Each takes the visitor's cart and a form, and gives the new cart and the page to go to.
const ACTIONS = {
  '/add': (cart, form) => [{ ...cart, ids: [...cart.ids, form.get('id')] }, '/'],
  '/remove': (cart, form) => [{ ...cart, ids: cart.ids.filter((id) => id !== form.get('id')) }, '/cart'],
  '/empty': () => [{ ids: [] }, '/cart'],
  '/coupon': (cart, form) => [{ ...cart, coupon: form.get('coupon') === 'SPRING' }, '/cart'],
  '/order': () => [{ ids: [] }, '/thanks'],
};

const PAGES = {
  '/': (_, query) => {
    const words = (query.get('q') ?? '').toLowerCase();
    return views.catalogue(PRODUCTS.filter(({ name }) => name.toLowerCase().includes(words)));
  },
  '/cart': ({ ids, coupon }) => {
    const counted = PRODUCTS.map((product) => ({ ...product, count: ids.filter((id) => id === product.id).length }));
    const lines = counted.filter(({ count }) => count > 0);
    const sum = lines.reduce((total, { price, count }) => total + price * count, 0);
    return lines.length > 0 ? views.cart(lines, coupon ? sum * 0.9 : sum) : '<h1>Your cart is empty</h1>';
  },
  '/checkout': () => views.checkout(),
  '/delivery': () => `<h1>Delivery times</h1>
    <button onclick="fetch('/api/next-van').then((answer) => answer.text()).then((day) => { van.textContent = day; })">Ask the depot</button>
    <p>The next van leaves: <strong id="van">…</strong></p>`,
  '/reminders': () => views.reminders(),
  '/thanks': () => '<h1>Thank you for your order</h1><p>Your plants will be on their way tomorrow.</p>',
};

function cartOf(request) {
  const saved = new URLSearchParams(/(?:^|; )cart=([^;]*)/.exec(request.headers.cookie ?? '')?.[1]);
  return { ids: saved.getAll('id'), coupon: saved.has('coupon') };
}

function cookieOf({ ids, coupon }) {
  return `cart=${new URLSearchParams([...ids.map((id) => ['id', id]), ...(coupon ? [['coupon', '']] : [])])}`;
}

const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://shop');
  const cart = cartOf(request);
  if (pathname === '/style.css') return response.writeHead(200, { 'content-type': 'text/css' }).end(style);
  if (pathname === '/favicon.ico') return response.writeHead(204).end();
  if (pathname === '/api/next-van') return response.end('tomorrow');
  if (pathname === '/api/reminder') return response.writeHead(204).end();
  if (request.method === 'POST' && ACTIONS[pathname]) {
    const [changed, location] = ACTIONS[pathname](cart, new URLSearchParams(await text(request)));
    return response.writeHead(303, { location, 'set-cookie': cookieOf(changed) }).end();
  }
  if (!PAGES[pathname]) return response.writeHead(404).end('Not found');
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
  return response.end(`<!doctype html><html lang="en"><title>Greenhouse</title>
    <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/style.css">
    <body>${views.header(cart.ids.length)}<main>${PAGES[pathname](cart, searchParams)}</main>`);
});

server.listen(Number(process.env.PORT ?? 0), '127.0.0.1', () => {
  console.log(`Release ${release} of the shop is at http://127.0.0.1:${server.address().port}`);
});
