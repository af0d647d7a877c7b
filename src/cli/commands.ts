import { browserCommands } from '../browser/commands';
import { Registry } from '../commands/registry';
import type { CommandSpec } from '../commands/spec';
import type { Cli } from './cli';
import { doctor } from './doctor';
import { exec } from './exec';
import { flowCommands } from './flows';
import { inspection } from './inspection';
import { install } from './install';
import { lifecycle } from './lifecycle';
import { mcp } from './mcp';
import { mergeReportsCommand } from './report-commands';
import { serverCommands } from './servers';
import { shellCommands } from './shell-commands';
import { show } from './show';

/** The commands that run in the client. All others run in the daemon. */
export const clientCommands: CommandSpec<Cli>[] = [
  ...lifecycle,
  ...inspection,
  show,
  exec,
  ...flowCommands,
  mergeReportsCommand,
  ...serverCommands,
  mcp,
  install,
  doctor,
  ...shellCommands,
];

export const allCommands = new Registry<never>([...clientCommands, ...browserCommands], 'browsecli help all');
