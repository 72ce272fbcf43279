import { element } from './open/element/index.mjs';
import { flaskAdmin } from './open/flask-admin/index.mjs';
import { nodeRed } from './open/node-red/index.mjs';
import { mkdocsMaterial } from './sealed/mkdocs-material/index.mjs';
import { reactBootstrap } from './sealed/react-bootstrap/index.mjs';
import { vuetify } from './sealed/vuetify/index.mjs';
import { wagtail } from './sealed/wagtail/index.mjs';

const inHalf = (half, upgrades) => upgrades.map((upgrade) => ({ ...upgrade, half }));

/**
 * An upgrade has the packages of its `old` and `new` release, `start` to serve one, and `states`. A state has a `path`,
 * perhaps `reach` to get on from there, and its `written` cases. `moreKeys` names further attributes to harvest by.
 */
export const UPGRADES = [
  ...inHalf('open', [nodeRed, flaskAdmin, element]),
  ...inHalf('sealed', [wagtail, mkdocsMaterial, vuetify, reactBootstrap]),
];
