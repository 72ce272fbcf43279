import { flaskAdminSuite } from './suites/flask-admin.mjs';
import { nodeRedSuite } from './suites/node-red.mjs';
import { wagtailSuite } from './suites/wagtail.mjs';

/**
 * A suite has `start` to serve its app, `reset` to give a test fresh data, and `tests`. A test opens its `path`, waits
 * for `ready`, and takes its `steps`. Their few checks are as weak as those of many real tests.
 *
 * An action names its element by the app's own CSS, and perhaps by a `text` in it. That element is given the test id
 * `hook`, by which the test finds it. `sends` says how the action makes a request: by a `link`, a `form` or a `script`.
 * A field that `isLive` does something as it is typed into. `isBox` and `hasNoWords` say what can be swapped.
 */
export const SUITES = [flaskAdminSuite, nodeRedSuite, wagtailSuite];

export const gestureOf = (step) => ['click', 'dblclick', 'fill', 'type'].find((gesture) => gesture in step);
