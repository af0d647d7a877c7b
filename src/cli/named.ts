import { existsSync, realpathSync } from 'node:fs';
import { checkedFiles, type Target } from '../client/session';
import { optional, text } from '../commands/params';
import { findConfigFile } from '../config/project';
import { messageOf } from '../protocol/errors';
import type { SessionId } from '../protocol/session-files';
import { allRecords } from '../protocol/session-record';
import type { CliContext } from './context';

export const name = optional(
  text('NAME', 'a session, or a server of browsecli.yaml (default: the session of --session)'),
);

/** A broken configuration file must not keep anyone from looking at a daemon, or from stopping it. */
export async function idOf(context: CliContext, named: string | undefined): Promise<SessionId> {
  if (named === undefined) return { name: context.session };
  const file = findConfigFile();
  if (!file || !existsSync(file)) return { name: named };
  const project = await context.project().catch((error: unknown) => void context.notes.push(messageOf(error)));
  const server = { name: named, configFile: realpathSync(file) };
  const known = [server, { name: named }].find((id) => existsSync(checkedFiles(id).record));
  return known ?? (project?.serverNames.includes(named) ? server : { name: named });
}

export async function targetOf(context: CliContext, named: string | undefined): Promise<Required<Target>> {
  const project = named === undefined ? undefined : await context.project();
  if (!project?.serverNames.includes(named!)) return context.browserTarget(named);
  const { launch } = project.server(named!);
  return { id: launch.id, launch: async () => launch };
}

export function allIds(): SessionId[] {
  checkedFiles({ name: 'default' });
  return allRecords()
    .map(({ launch }) => launch.id)
    .sort((a, b) => a.name.localeCompare(b.name));
}
