import { byLabel, byPlaceholder, byRole, byTestId } from '../../selectors.mjs';
import { field, layout } from '../layout.mjs';

const input = (kind, name, label) =>
  field(
    `${kind}-${name}`,
    label,
    `<input class="text-input" id="${kind}-${name}" name="${kind}_${name}" is="${kind}-${name}">`,
  );
const address = (kind, legend) => `<fieldset class="panel ${kind}-address"><legend>${legend}</legend>
${input(kind, 'name', 'Full name')}${input(kind, 'street', 'Street')}${input(kind, 'city', 'City')}${input(kind, 'zip', 'Postcode')}
</fieldset>`;

/** Two addresses with the same labels, and sums that differ only in their captions. */
export const checkout = {
  html: layout({
    title: 'Checkout',
    menu: ['Shop', 'Orders', 'Basket'],
    content: `<form id="checkout-form">
${field('email', 'Email', '<input class="text-input" id="email" name="email" type="email" data-testid="contact-email" is="email">')}
${address('shipping', 'Shipping address')}${address('billing', 'Billing address')}
<fieldset class="panel delivery-options"><legend>Delivery</legend>
<label><input type="radio" id="delivery-standard" name="delivery" value="standard" checked> Standard</label>
<label><input type="radio" id="delivery-express" name="delivery" value="express" is="express"> Express</label>
</fieldset>
<section class="panel order-summary"><h2>Your order</h2>
<p class="sum-line">Subtotal <span class="amount" id="order-subtotal">£84.00</span></p>
<p class="sum-line">Tax <span class="amount" id="order-tax" is="tax">£16.80</span></p>
<p class="sum-line">Total <span class="amount" id="order-total" data-testid="order-total" is="total">£100.80</span></p>
<div class="button-row"><input class="promo-input" placeholder="Promo code" is="promo"><button type="button" class="btn promo-apply" is="apply">Apply</button></div>
</section>
<div class="button-row form-actions"><a class="btn back-link" href="/basket" is="back">Back to basket</a>
<button type="submit" class="btn btn-primary" id="place-order" data-testid="place-order" is="order">Place order</button></div>
</form>`,
  }),
  targets: {
    email: ['fill', '#email', byTestId('contact-email'), byLabel('Email'), '#checkout-form > .form-field > input'],
    'shipping-city': ['fill', '#shipping-city', '[name="shipping_city"]', `.shipping-address >> ${byLabel('City')}`],
    'billing-zip': [
      'fill',
      '#billing-zip',
      '[name="billing_zip"]',
      `.billing-address >> ${byLabel('Postcode')}`,
      '//fieldset[2]/div[4]/input',
    ],
    express: ['check', '#delivery-express', byLabel('Express'), '.delivery-options > label > [value="express"]'],
    tax: ['to.have.text', '#order-tax', 'p.sum-line:has-text("Tax") > span'],
    total: ['to.have.text', '#order-total', byTestId('order-total'), '//section/p[3]/span'],
    promo: ['fill', '.promo-input', byPlaceholder('Promo code'), '.order-summary > div > input'],
    apply: ['click', 'button.promo-apply', byRole('button', 'Apply'), '.promo-input + button'],
    back: ['click', 'a.back-link', byRole('link', 'Back to basket'), '.form-actions > a'],
    order: [
      'click',
      '#place-order',
      byTestId('place-order'),
      byRole('button', 'Place order'),
      '.form-actions > button',
    ],
  },
  rewordings: {
    Email: 'Where to send the receipt',
    City: 'Town',
    Postcode: 'ZIP code',
    Express: 'Fast track',
    'Promo code': 'Voucher',
    Apply: 'Redeem',
    'Back to basket': 'Return to cart',
    'Place order': 'Complete purchase',
  },
};
