import { byLabel } from '../../../corpus/selectors.mjs';

const loaded = async (page) => {
  await page.locator('#receive').waitFor();
  await page.waitForTimeout(1500);
};
const invoke = (action) => async (page) => {
  await loaded(page);
  await page.evaluate((name) => window.RED.actions.invoke(name), action);
};
const edit = (id) => async (page) => {
  await loaded(page);
  await page.evaluate((nodeId) => window.RED.editor.edit(window.RED.nodes.node(nodeId)), id);
};

export const states = {
  editor: {
    reach: loaded,
    written: {
      deploy: ['to.have.class', '#btn-deploy', '#red-ui-header-button-deploy'],
      'deploy-options': ['click', '#btn-deploy-options', '#red-ui-header-button-deploy-options'],
      menu: ['click', '#btn-sidemenu', '#red-ui-header-button-sidemenu'],
      'zoom-in': ['click', '#btn-zoom-in', '#red-ui-view-zoom-in'],
      filter: ['fill', '#palette-search input', '#red-ui-palette-search input'],
      'flow-tab': ['click', 'a[title="Alerts"]', '#red-ui-tab-alerts > a'],
      'flow-tabs': ['to.have.count', '#workspace-tabs li', '#red-ui-workspace-tabs li'],
      'inject-node': ['hover', '#palette_node_inject', '.red-ui-palette-node[data-palette-type=inject]'],
      'twitter-node': ['hover', '#palette_node_twitter_in', null],
      'output-category': ['click', '#palette-header-output', null],
    },
  },
  menu: {
    async reach(page, isOld) {
      await loaded(page);
      await page.click(isOld ? '#btn-sidemenu' : '#red-ui-header-button-sidemenu');
    },
    written: {
      palette: ['click', '#btn-sidemenu-submenu >> text=Manage palette', '#menu-item-edit-palette'],
      subflows: ['hover', '.dropdown-submenu > a:has-text("Subflows")', '#menu-item-subflow'],
    },
  },
  'edit-node': {
    reach: edit('receive'),
    written: {
      title: ['to.have.text', '.editor-tray-titlebar', '.red-ui-tray-titlebar'],
      done: ['click', '.editor-tray-toolbar button.primary', '#node-dialog-ok'],
      url: ['fill', `.editor-tray >> ${byLabel('URL')}`, '#node-input-url'],
    },
  },
  import: {
    reach: invoke('core:show-import-dialog'),
    written: {
      text: ['fill', '#clipboard-import', '#red-ui-clipboard-dialog-import-text'],
      'new-flow': ['click', '#import-tab-new', '#red-ui-clipboard-dialog-import-opt-new'],
      cancel: ['click', '#clipboard-dialog-cancel', '#red-ui-clipboard-dialog-cancel'],
    },
  },
  settings: {
    reach: invoke('core:show-user-settings'),
    written: {
      keyboard: ['click', 'a[href="#user-settings-tab-keyboard"]', 'a[href="#red-ui-settings-tab-keyboard"]'],
      'grid-size': ['fill', '#user-settings-tab-view input[type=number]', '#user-settings-view-grid-size'],
    },
  },
};
