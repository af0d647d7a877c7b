import { catalog } from '../../config/catalog';
import { Registry } from '../../commands/registry';
import { clicks, mouse } from './actions';
import { checks } from './checks';
import { clipboard } from './clipboard';
import { clock } from './clock';
import type { BrowserCommand } from './define';
import { emulation } from './emulation';
import { exportCommand } from './export';
import { forms } from './forms';
import { images } from './images';
import { logs } from './logs';
import { navigation } from './navigation';
import { reading } from './reading';
import { recordings } from './recordings';
import { request } from './request';
import { routes } from './routes';
import { serverTool } from './server-tools';
import { snapshots } from './snapshots';
import { storage } from './storage';
import { tabs } from './tabs';
import { toolCommands } from './tools';
import { transfers } from './transfer';
import { vitals } from './vitals';

const declared: BrowserCommand[] = [
  ...navigation,
  ...clicks,
  ...forms,
  ...snapshots,
  ...reading,
  ...checks,
  ...images,
  ...transfers,
  ...recordings,
  ...tabs,
  ...logs,
  vitals,
  ...storage,
  ...mouse,
  ...toolCommands(() => browserCommands),
  request,
  ...routes,
  ...emulation,
  ...clock,
  ...clipboard,
  exportCommand,
];

// `close` is `stop`, which the client deals with.
const undeclared = catalog.tools.filter(
  (tool) => tool.name !== 'browser_close' && !declared.some((spec) => spec.tool === tool),
);

export const browserCommands: BrowserCommand[] = [...declared, ...undeclared.map(serverTool)];

/** The first words that the thin client hands straight to a running daemon. `call` may mean `stop`. */
export const fastCommands = new Registry(browserCommands).firstWords().filter((word) => word !== 'call');
