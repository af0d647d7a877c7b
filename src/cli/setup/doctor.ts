import { statusOf } from '../client/control';
import { startParams } from '../../config/start-options';
import { Failure, ignore, messageOf } from '../../system/errors';
import { runtimeFolder } from '../../sessions/runtime-folder';
import { findBrowser, findFfmpeg, findFirefox, NO_FFMPEG } from '../../system/installed';
import type { Args } from '../../commands/spec';
import { BUILD } from '../../system/build';
import { engineOf } from '../../protocol/abilities';
import { oneLine } from '../../protocol/outcome';
import { isSuspended } from '../../system/processes';
import { cliCommand, type Cli } from '../command-support/cli';
import { allIds } from '../command-support/named';
import { swapInLauncher } from '../launcher/swap';

interface Finding {
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

const ok = (detail: string): Finding => ({ status: 'ok', detail });
const warning = (detail: string): Finding => ({ status: 'warning', detail });

function node(): Finding {
  if (process.versions.node.localeCompare('20.9', 'en', { numeric: true }) >= 0) return ok(process.version);
  throw new Error(`${process.version} is too old. Install Node.js 20.9 or later.`);
}

function command(): Finding {
  const obstacle = swapInLauncher();
  if (!obstacle) return ok('the launcher, which reaches a running session without starting Node');
  const isExpected = process.platform !== 'linux' || process.versions.pnp;
  return isExpected ? ok(`the Node program, because ${obstacle}`) : warning(`The Node program, because ${obstacle}.`);
}

function folder(): Finding {
  allIds();
  return ok(runtimeFolder());
}

async function config(cli: Cli): Promise<Finding> {
  const project = await cli.project();
  project?.browser();
  for (const name of project?.serverNames ?? []) project!.server(name);
  return ok(project?.file ?? 'no browsecli.yaml, and none is needed');
}

async function sessions(cli: Cli): Promise<Finding> {
  const states = await Promise.all(
    allIds().map(async (id) => ({ name: id.name, status: await statusOf(id, cli.signal) })),
  );
  const troubles = states.flatMap(({ name, status }) => {
    if (!status) return `${name} is stale: it ended without a stop. \`browsecli stop ${name}\` clears it.`;
    if (isSuspended(status.pid)) return `${name} is suspended. \`kill -CONT ${status.pid}\` resumes it.`;
    if (status.state === 'unresponsive') return `${name} does not answer. \`browsecli stop ${name}\` kills it.`;
    return status.version === BUILD ? [] : `${name} runs another build. \`browsecli restart ${name}\` renews it.`;
  });
  return troubles.length > 0 ? warning(troubles.join('\n')) : ok(`${states.length} running, none stale`);
}

/** Gives findings on the browser, on our hooks into Playwright, and on the sandbox. */
async function launch(cli: Cli, args: Args): Promise<Finding[]> {
  const { options, ...rest } = await cli.browserLaunch('doctor', args);
  const began = performance.now();
  const handle = await cli.startPrivate('doctor', { ...rest, options: { ...options, userDataDir: undefined } });
  const { text } = await cli.forward(handle, {
    command: 'run-code',
    args: { code: 'page.context().browser().version()' },
  });
  await cli.forward(handle, { command: 'navigate', args: { url: 'data:text/html,<h1>Ready</h1>' } });
  await cli.forward(handle, { command: 'expect text', args: { target: 'h1', text: 'Ready' } });
  const isFirefox = engineOf(options) === 'firefox';
  const found = options.browser === 'firefox' ? findFirefox() : undefined;
  const where = options.executablePath ?? found ?? options.browser ?? findBrowser() ?? 'a remote one';
  const browser = ok(`${where}, version ${text}, showed a page in ${Math.round(performance.now() - began)}ms`);
  // The probes change the page, which in an attached browser is the user's.
  const attached = options.cdpEndpoint ?? options.extension;
  const broken = attached ? [] : ((await cli.forward(handle, { command: ':probe', args: {} })).result as string[]);
  const detail = `These do not work: ${broken.join(', ')}. Install browsecli again, with the @playwright/mcp that it names.`;
  const hooks: Finding = broken.length > 0 ? { status: 'failed', detail } : ok('none has failed');
  return [browser, hooks, isFirefox ? ok('left to Firefox') : sandbox(cli, options.sandbox)];
}

function sandbox({ notes }: Cli, wanted: boolean | undefined): Finding {
  if (wanted === false) return warning('Off, as --no-sandbox asks.');
  if (process.getuid?.() === 0)
    return warning('Off: Chromium cannot use it as root. Run as another user to open pages that you do not trust.');
  if (!notes.some((note) => note.includes('sandbox'))) return ok('on');
  return warning(
    "Off: it cannot run here. Allow unprivileged user namespaces, or install the browser's setuid helper (chromium-sandbox on Debian).",
  );
}

export const doctor = cliCommand({
  name: 'doctor',
  group: 'Set up',
  summary: 'Check the set-up with a real browser, and say how to mend what is wrong',
  params: startParams,
  async run(cli, args) {
    // Other faults of the file are among the findings.
    (await cli.project().catch(ignore))?.requireTrust();
    const findings: (Finding & { check: string })[] = [];
    const examine = async (checks: string[], work: () => Finding | Promise<Finding | Finding[]>): Promise<void> => {
      try {
        findings.push(...[await work()].flat().map((finding, at) => ({ check: checks[at]!, ...finding })));
      } catch (error) {
        cli.signal.throwIfAborted();
        findings.push({
          check: checks[0]!,
          status: 'failed',
          detail: messageOf(error).replace(/\n`browsecli doctor`.*/, ''),
        });
      }
    };
    const ffmpeg = findFfmpeg();
    await examine(['node'], node);
    await examine(['command'], command);
    await examine(['runtime folder'], folder);
    await examine(['config'], () => config(cli));
    await examine(['sessions'], () => sessions(cli));
    await examine(['browser', 'hooks', 'sandbox'], () => launch(cli, args));
    await examine(['ffmpeg'], () => (ffmpeg ? ok(ffmpeg) : warning(NO_FFMPEG)));
    const lines = findings.map(
      ({ check, status, detail }) =>
        `${status.padEnd(9)}${check.padEnd(16)}${detail
          .split('\n')
          .map(oneLine)
          .join(`\n${' '.repeat(25)}`)}`,
    );
    cli.partial = { result: findings, text: lines.join('\n') };
    const faults = findings.filter(({ status }) => status === 'failed').map(({ check }) => check);
    if (faults.length > 0) throw new Failure('check-failed', `These need mending: ${faults.join(', ')}.`);
    return cli.partial;
  },
});
