import { install } from '../../upgrades/install.mjs';
import { nodeRed } from '../../upgrades/open/node-red/index.mjs';

const post = (url, body) =>
  fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });

const editor = (...steps) => ({ path: '/', ready: '#receive', steps });
const menu = { click: '#red-ui-header-button-sidemenu', hook: 'main-menu', hasNoWords: true };
const deploy = { click: '#red-ui-header-button-deploy', hook: 'deploy-button' };
const confirm = { click: '#red-ui-deploy-dialog-confirm-deploy-deploy', hook: 'confirm-deploy', sends: 'script' };

export const nodeRedSuite = {
  name: 'node-red',
  async start() {
    const { origin, stop } = await nodeRed.start(install(nodeRed, 'new'));
    return { stop, site: { origin, flows: await (await fetch(`${origin}/flows`)).json() } };
  },
  async reset({ origin, flows }) {
    await post(`${origin}/flows`, flows);
    await post(`${origin}/settings/user`, { editor: { view: { 'view-show-grid': true, 'view-show-tips': false } } });
  },
  tests: {
    'add a flow and deploy': editor(
      { click: '.red-ui-tab-button.red-ui-tabs-add > a', hook: 'add-flow', hasNoWords: true },
      deploy,
      confirm,
      {
        waits: 300,
      },
    ),
    'rename a node': editor(
      { dblclick: '#pause .red-ui-flow-node', hook: 'pause-node', hasNoWords: true },
      { fill: '#node-input-name', value: 'Hold on', hook: 'node-name' },
      { click: '#node-dialog-ok', hook: 'node-done' },
      { hides: '#node-dialog-ok' },
      deploy,
      confirm,
      { waits: 300 },
    ),
    'filter the palette': editor(
      { type: '#red-ui-palette-search input', value: 'http', hook: 'palette-filter', isLive: true },
      { waits: 600 },
      { click: '#red-ui-palette-header-network', hook: 'network-category' },
      { waits: 500 },
    ),
    import: editor(
      menu,
      { click: '#menu-item-import', hook: 'import-item', sends: 'script' },
      { click: '#red-ui-clipboard-dialog-import-opt-new', hook: 'import-to-new-flow' },
      { click: '#red-ui-clipboard-dialog-cancel', hook: 'import-cancel' },
    ),
    export: editor(
      menu,
      { click: '#menu-item-export', hook: 'export-item', sends: 'script' },
      { click: '#red-ui-clipboard-dialog-export-rng-full', hook: 'export-all' },
      { click: '#red-ui-clipboard-dialog-download', hook: 'export-download' },
      { waits: 300 },
    ),
    settings: editor(
      menu,
      { click: '#menu-item-user-settings', hook: 'settings-item' },
      { click: '#user-settings-view-show-grid', hook: 'show-grid', isBox: true },
      { click: '#node-dialog-ok', hook: 'settings-close', sends: 'script' },
      { waits: 900 },
    ),
    'switch tabs': editor(
      { click: '#red-ui-tab-alerts > a', hook: 'alerts-tab' },
      { click: '#red-ui-tab-debug-link-button', hook: 'debug-tab', hasNoWords: true },
      { click: '#red-ui-header-button-deploy-options', hook: 'deploy-options', hasNoWords: true },
      { click: '#deploymenu-item-reload', hook: 'restart-flows', sends: 'script' },
      { waits: 300 },
    ),
  },
};
