import { randomUUID } from 'node:crypto';
import { installApps } from './install.js';
import { startService } from './service.js';

/** An empty JupyterLab that calls nobody. Its URL has the token. */
export function startJupyterLab() {
  const token = randomUUID();
  return startService(installApps(), ({ home, port }) => ({
    command: ['jupyter-lab', `--config=${home}/lab.json`],
    path: `/lab?token=${token}`,
    files: {
      'lab.json': JSON.stringify({
        ServerApp: { ip: '127.0.0.1', port, port_retries: 0 },
        IdentityProvider: { token },
        LabApp: {
          open_browser: false,
          news_url: null,
          check_for_updates_class: 'jupyterlab.NeverCheckForUpdate',
          extension_manager: 'readonly',
        },
      }),
      '.jupyter/labconfig/page_config.json': JSON.stringify({
        disabledExtensions: {
          '@jupyterlab/apputils-extension:announcements': true,
          '@jupyterlab/extensionmanager-extension': true,
        },
      }),
    },
  }));
}
