import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOST, serveCommand } from '../../serve.mjs';
import { states } from './states.mjs';

const node = (id, type, name, x, more) => ({ id, type, name, z: 'orders', x, y: 100, wires: [[]], ...more });
const FLOWS = [
  { id: 'orders', type: 'tab', label: 'Orders' },
  { id: 'alerts', type: 'tab', label: 'Alerts' },
  node('receive', 'http in', 'Receive order', 120, { url: '/orders', method: 'post', wires: [['pause']] }),
  node('pause', 'delay', 'Pause', 300, { pauseType: 'delay', timeout: '5', timeoutUnits: 'seconds' }),
  node('log', 'debug', 'Log order', 480, { active: true, tosidebar: true, complete: 'payload', wires: [] }),
];

export const nodeRed = {
  name: 'node-red',
  title: 'Node-RED 0.20.8 to 4.0.9',
  old: { npm: ['node-red@0.20.8'] },
  new: { npm: ['node-red@4.0.9'] },
  states,

  start({ folder }) {
    const home = mkdtempSync(join(folder, 'home-'));
    const settings = {
      uiHost: HOST,
      flowFile: 'flows.json',
      editorTheme: { tours: false, palette: { catalogues: [] } },
    };
    writeFileSync(join(home, 'package.json'), '{ "private": true }');
    writeFileSync(join(home, 'settings.js'), `module.exports = ${JSON.stringify(settings)}`);
    writeFileSync(join(home, 'flows.json'), JSON.stringify(FLOWS));
    const args = ['node_modules/node-red/red.js', '--userDir', home, '--settings', join(home, 'settings.js')];
    return serveCommand(process.execPath, (port) => [...args, '--port', port], folder);
  },
};
