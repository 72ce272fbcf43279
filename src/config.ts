export { withHeal } from './fixtures/with-heal.js';
