import { BrowserBackend } from '../browser/backend';
import { serve } from '../daemon/main';
import { ServerBackend } from '../mcp/server-backend';

void serve((launch, host) =>
  launch.kind === 'browser' ? new BrowserBackend(launch, host) : new ServerBackend(launch, host),
);
