import { existsSync, realpathSync } from 'node:fs';
import { checkedFiles, type SessionHandle } from '../client/session';
import { optional, text } from '../../commands/params';
import { findConfigFile } from '../../config/project';
import { requireTrust } from '../../config/trust';
import { messageOf } from '../../system/errors';
import type { SessionId } from '../../protocol/launch';
import { allRecords } from '../../sessions/record';
import { runtimeFolder } from '../../sessions/runtime-folder';
import { ensureRuntimeFolder } from '../../system/private-folder';
import type { Cli } from './cli';

export const name = optional(
  text('NAME', 'a session, or a server of browsecli.yaml (default: the session of --session)'),
);

/** A broken configuration file must not keep anyone from looking at a daemon, or from stopping it. */
export async function idOf(cli: Cli, named: string | undefined): Promise<SessionId> {
  if (named === undefined) return { name: cli.session };
  const file = findConfigFile();
  if (!file || !existsSync(file)) return { name: named };
  const project = await cli.project().catch((error: unknown) => void cli.notes.push(messageOf(error)));
  const server = { name: named, configFile: realpathSync(file) };
  const known = [server, { name: named }].find((id) => existsSync(checkedFiles(id).record));
  return known ?? (project?.serverNames.includes(named) ? server : { name: named });
}

export async function sessionOf(cli: Cli, named: string | undefined): Promise<Required<SessionHandle>> {
  const project = named === undefined ? undefined : await cli.project();
  if (!project?.serverNames.includes(named!)) return cli.browserSession(named);
  // Whoever names a browser's session does not ask for a server that has taken its name.
  if (named === 'default' || named === cli.session || existsSync(checkedFiles({ name: named! }).record))
    requireTrust(project.file, [project.serverClaim(named!)]);
  const { launch } = project.server(named!);
  return { id: launch.id, launch: async () => launch };
}

export function allIds(): SessionId[] {
  ensureRuntimeFolder(runtimeFolder());
  return allRecords()
    .map(({ launch }) => launch.id)
    .sort((a, b) => a.name.localeCompare(b.name));
}
