import { once } from 'node:events';
import { createServer } from 'node:http';

// Tells the server which element each click and edit reached: its `is` attribute, which the matcher never reads.
// It asks with GET, so that it does not count among the app's writes.
const WITNESS = `<script>
for (const type of ['click', 'input']) addEventListener(type, (event) => {
  const path = event.composedPath().filter((node) => node instanceof Element);
  const request = new XMLHttpRequest();
  const element = path.map((element) => element.getAttribute('is')).find(Boolean) ?? path[0].localName;
  request.open('GET', '/touched?' + new URLSearchParams({ page: location.pathname.split('/')[1], element }), false);
  request.send();
}, true);
</script>`;

/** The app under test. `pages` maps a path to HTML, or to a request handler. */
export class Site {
  pages = {};
  url = '';
  /** `{ page, element }` for every click and edit. A page names an element with `<button is="save">`. */
  touches = [];
  #server = createServer((request, response) => this.#answer(request, response));

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  /** The elements that were touched, in order, on pages whose path starts with `/<page>`. */
  touched(page = '') {
    return this.touches.filter((touch) => touch.page === page).map((touch) => touch.element);
  }

  #answer(request, response) {
    const { pathname, searchParams } = new URL(request.url, this.url);
    if (pathname === '/touched') {
      this.touches.push({ page: searchParams.get('page'), element: searchParams.get('element') });
      return response.writeHead(200, { 'cache-control': 'no-store' }).end();
    }
    if (pathname === '/api') {
      const reply = () => response.writeHead(Number(searchParams.get('status') ?? 200)).end('{}');
      return setTimeout(reply, Number(searchParams.get('ms') ?? 0)).unref();
    }
    const page = this.pages[pathname];
    if (typeof page === 'function') return page(request, response);
    if (page === undefined) return response.writeHead(404).end('Not found');
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    return response.end(`<!doctype html><html lang="en"><title>Shop</title>${WITNESS}<body>${page}`);
  }
}
