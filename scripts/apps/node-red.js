import { installFromNpm } from './install.js';
import { startService } from './service.js';

const settings = (port) => ({
  uiHost: '127.0.0.1',
  uiPort: port,
  flowFile: 'flows.json',
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] } },
  // These nodes reach other hosts or run programs.
  nodesExcludes: ['10-mqtt.js', '21-httprequest.js', '22-websocket.js', '31-tcpin.js', '32-udp.js', '90-exec.js'],
});

const FLOWS = [
  { id: 'tab', type: 'tab', label: 'Kettle' },
  { id: 'boil', z: 'tab', type: 'inject', name: 'Boil', payload: 'hot', x: 140, y: 80, wires: [['log']] },
  { id: 'log', z: 'tab', type: 'debug', name: 'Water', active: true, tosidebar: true, x: 340, y: 80, wires: [] },
];

/** Node-RED with one small flow. It calls nobody, and its editor listens on a WebSocket. */
export const startNodeRed = () =>
  startService(installFromNpm('node-red', '4'), ({ home, port }) => ({
    command: ['node-red', '--userDir', home, '--settings', `${home}/settings.js`],
    files: {
      'settings.js': `module.exports = ${JSON.stringify(settings(port))};`,
      'flows.json': JSON.stringify(FLOWS),
      // Tips take turns by the clock, and each would look like a late result.
      '.config.users.json': JSON.stringify({ _: { editor: { view: { 'view-show-tips': false } } } }),
    },
  }));
