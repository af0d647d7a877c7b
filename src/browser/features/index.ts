import { catalog } from '../../config/catalog';
import { Registry } from '../../commands/registry';
import { clicks, mouse } from './actions';
import { checks } from './checks';
import { clipboard } from './clipboard/clipboard';
import { clock } from './emulation/clock';
import type { BrowserCommand } from '../command-support/define';
import { emulation } from './emulation/emulation';
import { exportCommand } from './export/export';
import { forms } from './fill/fill';
import { images } from './capture/images';
import { logs } from './logs/logs';
import { navigation } from './navigation/navigation';
import { reading } from './get/get';
import { recordings } from './recordings/recordings';
import { request } from './network/request';
import { routes } from './network/routes';
import { serverTool } from './server-tools/server-tools';
import { snapshots } from './snapshot/snapshot';
import { storage } from './storage/storage';
import { tabs } from './tabs/tabs';
import { toolCommands } from './server-tools/tools';
import { transfers } from './transfer/transfer';
import { vitals } from './vitals/vitals';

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
