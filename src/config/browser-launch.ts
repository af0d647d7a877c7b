import { basename } from 'node:path';
import type { Args } from '../commands/spec';
import { engineOf, refuseOptions } from '../protocol/abilities';
import type { BrowserLaunch, BrowserOptions } from '../protocol/launch';
import { hasDisplay } from '../system/installed';
import type { Project, StartDefaults } from './project-file';
import { optionsInServerConfig, readServerConfig } from './server-config';
import { normalise, optionsFromEnvironment } from './start-options';

/** Options that rule each other out. Where a stronger source gives one, the weaker sources' others are dropped. */
const RIVALS = [
  ['isolated', 'userDataDir'],
  ['device', 'mobile'],
  ['browser', 'executablePath'],
  ['cdpEndpoint', 'endpoint', 'extension'],
];

function overlay(weaker: BrowserOptions, stronger: BrowserOptions): BrowserOptions {
  const displaced = RIVALS.filter((names) => names.some((name) => stronger[name])).flat();
  return { ...Object.fromEntries(Object.entries(weaker).filter(([name]) => !displaced.includes(name))), ...stronger };
}

/**
 * Flags win over the server's variables, those over `browsecli.yaml`, and that over the server's `--config` file.
 * In the file, the command's `own` section wins over `browser:`.
 */
export function browserLaunch(
  name: string,
  flags: Args,
  file: Project | undefined,
  own?: StartDefaults,
): BrowserLaunch {
  const project = file?.browser();
  const given = [project?.options ?? {}, own?.options ?? {}, optionsFromEnvironment(), normalise(flags)].reduce(
    overlay,
  );
  const inConfig = given.config ? normalise(optionsInServerConfig(given.config)) : {};
  const options = overlay(inConfig, given);
  for (const list of ['initPage', 'initScript', 'header'] as const) {
    if (inConfig[list] && given[list]) options[list] = [...inConfig[list], ...given[list]];
  }
  if (/firefox/i.test(basename(options.executablePath ?? ''))) options.browser ??= 'firefox';
  refuseOptions(engineOf(options), options, options.config && readServerConfig(options.config).browser?.contextOptions);
  options.headless ??= Boolean(process.env.CI) || !hasDisplay();
  const idleTimeoutMs = options.idleTimeout ?? 0;
  return {
    kind: 'browser',
    id: { name },
    options,
    idleTimeoutMs,
    variables: { ...project?.variables, ...own?.variables },
  };
}
