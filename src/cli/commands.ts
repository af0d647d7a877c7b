import { browserCommands } from '../browser/features';
import { Registry } from '../commands/registry';
import type { CommandSpec } from '../commands/spec';
import type { Cli } from './command-support/cli';
import { debug } from './debug/command';
import { doctor } from './setup/doctor';
import { exec } from './session/exec';
import { flowCommands } from './flows/flows';
import { inspection } from './session/inspection';
import { install } from './setup/install';
import { lifecycle } from './session/lifecycle';
import { mcp } from './mcp/mcp';
import { mergeReportsCommand } from './suite/report-commands';
import { record } from './record/record';
import { serverCommands } from './session/servers';
import { shellCommands } from './shell/shell-commands';
import { show } from './live-view/show';

/** The commands that run in the client. All others run in the daemon. */
export const clientCommands: CommandSpec<Cli>[] = [
  ...lifecycle,
  ...inspection,
  show,
  record,
  exec,
  ...flowCommands,
  debug,
  mergeReportsCommand,
  ...serverCommands,
  mcp,
  install,
  doctor,
  ...shellCommands,
];

export const allCommands = new Registry<never>([...clientCommands, ...browserCommands], 'browsecli help all');
