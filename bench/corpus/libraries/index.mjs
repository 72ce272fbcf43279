import { agGridApp } from './ag-grid.mjs';
import { airDatepickerApp } from './air-datepicker.mjs';
import { driverApp } from './driver.mjs';
import { intlTelInputApp } from './intl-tel-input.mjs';
import { sweetalert2App } from './sweetalert2.mjs';
import { tinymceApp } from './tinymce.mjs';

/**
 * Each app has `states`, and each state has `targets`: `[action, selector on the old release, the same element on the
 * new one]`. The last also takes a control's inner parts where the old selector named one, and is `null` where the app
 * dropped the control along with the upgrade. The pairs are model-labelled, from the markup of the two releases.
 */
export const APPS = [agGridApp, airDatepickerApp, driverApp, intlTelInputApp, sweetalert2App, tinymceApp];
