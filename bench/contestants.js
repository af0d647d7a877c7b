import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, env, must, program, quote, root, run, WITH_FUNCTION, work } from './common.js';

const peers = join(root, 'bench/peers');
if (!existsSync(join(peers, 'node_modules'))) {
  await must(
    run('npm', ['install', '--no-package-lock', '--ignore-scripts', '--no-audit'], { cwd: peers, env: process.env }),
  );
}
export const browserPath = (await cli('install')).stdout;
const native = join(peers, `node_modules/agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
chmodSync(native, 0o755);

const asRoot = process.getuid() === 0;
const config = {
  browser: { browserName: 'chromium', launchOptions: { executablePath: browserPath, chromiumSandbox: !asRoot } },
};
mkdirSync(join(work, '.playwright'));
writeFileSync(join(work, '.playwright/cli.config.json'), JSON.stringify(config));

/** The steps are in browsecli's words; `words` gives each tool's own. */
function contestant(name, command, { words = (step) => step, variables = {}, ...rest }) {
  const marker = `BENCH_CONTESTANT=${work}/${rest.sharesWith ?? name}/`;
  const own = { ...env, ...variables, BENCH_CONTESTANT: marker.split('=')[1] };
  return { name, marker, env: own, words, line: (step) => [command, ...words(step).map(quote)].join(' '), ...rest };
}

export const ours = contestant('browsecli', quote(program), {});

export const ourFunction = contestant('browsecli, shell function', 'browsecli', {
  prelude: WITH_FUNCTION,
  sharesWith: 'browsecli',
});

export const agentBrowser = contestant('agent-browser', quote(native), {
  variables: { AGENT_BROWSER_EXECUTABLE_PATH: browserPath, AGENT_BROWSER_SOCKET_DIR: join(work, 'agent-browser') },
  words: ([verb, ...rest]) => [{ navigate: 'open', launch: 'open', stop: 'close' }[verb] ?? verb, ...rest],
});

export const playwrightCli = contestant('playwright-cli', quote(join(peers, 'node_modules/.bin/playwright-cli')), {
  variables: { XDG_CACHE_HOME: join(work, 'cache'), NO_UPDATE_NOTIFIER: '1' },
  words([verb, ...rest]) {
    if (verb === 'get')
      return [
        '--raw',
        'eval',
        ...(rest[0] === 'title' ? ['document.title'] : ['element => element.innerText', rest[1]]),
      ];
    if (verb === 'screenshot') return [verb, `--filename=${rest[0]}`];
    return [
      { navigate: 'goto', launch: 'open', stop: 'close' }[verb] ?? verb,
      ...rest.filter((word) => word !== '--interactive'),
    ];
  },
});

process.prependListener('exit', () => {
  for (const peer of [agentBrowser, playwrightCli])
    spawnSync('bash', ['-c', peer.line(['stop'])], { env: peer.env, cwd: work });
});
