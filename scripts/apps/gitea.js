import { installApps } from './install.js';
import { startService } from './service.js';

const settings = (home, port) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${home}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[openid]
ENABLE_OPENID_SIGNIN = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;

/** An empty Gitea that calls nobody. */
export const startGitea = () =>
  startService(installApps(), ({ home, port }) => ({
    command: ['gitea', 'web', '--work-path', home, '--config', `${home}/app.ini`],
    files: { 'app.ini': settings(home, port) },
  }));
