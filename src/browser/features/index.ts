import { Registry } from '../../commands/registry';
import { catalog } from '../../config/catalog';
import type { BrowserCommand } from '../command-support/define';
import { images } from './capture/images';
import { elementChecks } from './checks/element-checks';
import { expectDialog } from './checks/expect-dialog';
import { expectEqual } from './checks/expect-equal';
import { expectFile } from './checks/expect-file';
import { pageChecks } from './checks/page-checks';
import { verifications } from './checks/verify';
import { choices } from './choices/choices';
import { clipboard } from './clipboard/clipboard';
import { drags } from './drag/drag';
import { clock } from './emulation/clock';
import { emulation } from './emulation/emulation';
import { exportCommand } from './export/export';
import { forms } from './fill/fill';
import { getters } from './get/get';
import { focusing } from './keyboard/focus';
import { keys } from './keyboard/keys';
import { logs } from './logs/logs';
import { navigation } from './navigation/navigation';
import { request } from './network/request';
import { routes } from './network/routes';
import { trafficChecks } from './network/traffic-checks';
import { mouse } from './pointer/mouse';
import { pointer } from './pointer/pointer';
import { read } from './read/read';
import { recordings } from './recordings/recordings';
import { scripts } from './scripts/scripts';
import { scrolling } from './scroll/scroll';
import { serverTool } from './server-tools/server-tools';
import { toolCommands } from './server-tools/tools';
import { snapshots } from './snapshot/snapshot';
import { storage } from './storage/storage';
import { tabs } from './tabs/tabs';
import { totp } from './totp/totp';
import { transfers } from './transfer/transfer';
import { vitals } from './vitals/vitals';

const declared: BrowserCommand[] = [
  ...navigation,
  ...pointer,
  ...focusing,
  ...drags,
  ...scrolling,
  ...choices,
  ...keys,
  ...forms,
  ...snapshots,
  read,
  ...getters,
  ...scripts,
  ...elementChecks,
  ...pageChecks,
  expectEqual,
  expectDialog,
  expectFile,
  ...trafficChecks,
  ...verifications,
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
  totp,
  exportCommand,
];

// `close` is `stop`, which the client deals with.
const undeclared = catalog.tools.filter(
  (tool) => tool.name !== 'browser_close' && !declared.some((spec) => spec.tool === tool),
);

export const browserCommands: BrowserCommand[] = [...declared, ...undeclared.map(serverTool)];

/** The first words that the thin client hands straight to a running daemon. `call` may mean `stop`. */
export const fastCommands = new Registry(browserCommands).firstWords().filter((word) => word !== 'call');
