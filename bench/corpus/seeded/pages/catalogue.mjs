import { byLabel, byRole, byTestId } from '../../selectors.mjs';
import { field, layout } from '../layout.mjs';

const PRODUCTS = ['Oak desk', 'Oak desk XL', 'Reading lamp', 'Wool rug', 'Wall clock', 'Linen chair'];
const card = (product, index) => `<article class="panel product-card" id="product-${310 + index}">
<h3 class="product-name"><a class="product-link" href="/products/${310 + index}" is="open-${index}">${product}</a></h3>
<p><span class="product-price" data-testid="price" is="price-${index}">£${29 + ((index * 53) % 170)}.00</span></p>
<div class="button-row"><button class="btn btn-primary add-to-cart" data-testid="add-to-cart" is="add-${index}">Add to cart</button>
<button class="btn wish-toggle" aria-label="Save for later" is="wish-${index}">♡</button></div></article>`;
const inCard = (product, selector) => `article:has(:text-is("${product}")) >> ${selector}`;

/** Cards that differ only in their product, two of them with nearly the same name. */
export const catalogue = {
  html: layout({
    title: 'Home office',
    menu: ['Furniture', 'Lighting', 'Sale', 'Account'],
    content: `<aside class="button-row filter-bar">
${field('sort-order', 'Sort by', '<select id="sort-order" name="sort" is="sort"><option>Newest</option><option>Price</option></select>')}
<label><input type="checkbox" id="in-stock" name="in_stock" is="stock"> In stock</label>
<label><input type="checkbox" id="free-delivery" name="free_delivery"> Free delivery</label>
<button class="btn clear-filters" is="clear">Clear filters</button></aside>
<p><span class="muted result-count" id="result-count" is="count">6 of 48 products</span></p>
<div class="card-grid">${PRODUCTS.map(card).join('')}</div>
<button class="btn" id="load-more" data-testid="load-more" is="more">Load more</button>`,
  }),
  targets: {
    sort: ['selectOption', '#sort-order', byLabel('Sort by'), '.form-field > select'],
    stock: ['check', '#in-stock', '[name="in_stock"]', byLabel('In stock')],
    clear: ['click', '.filter-bar > button.clear-filters', byRole('button', 'Clear filters')],
    count: ['to.have.text', '#result-count', 'span.result-count'],
    'add-0': [
      'click',
      '#product-310 .add-to-cart',
      inCard('Oak desk', byTestId('add-to-cart')),
      inCard('Oak desk', byRole('button', 'Add to cart')),
    ],
    'open-2': ['click', '#product-312 .product-link', 'h3 > a:text("Reading lamp")'],
    'price-3': [
      'to.have.text',
      '#product-313 .product-price',
      inCard('Wool rug', byTestId('price')),
      '//article[4]/p/span',
    ],
    'wish-4': [
      'click',
      '#product-314 .wish-toggle',
      inCard('Wall clock', byLabel('Save for later')),
      '//article[5]/div/button[2]',
    ],
    more: ['click', '#load-more', byTestId('load-more'), byRole('button', 'Load more'), 'main > button'],
    'nav-sale': ['click', '#nav-sale', byRole('link', 'Sale'), '.menu > li > [href="/sale"]'],
  },
  rewordings: {
    'Sort by': 'Order',
    'In stock': 'Available now',
    'Clear filters': 'Reset filters',
    'Add to cart': 'Add to basket',
    'Save for later': 'Add to wish list',
    'Load more': 'Show more products',
    Sale: 'Offers',
  },
};
