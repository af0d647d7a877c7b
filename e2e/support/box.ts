import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { noteRefusal, onFirefox } from './browser';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const program = join(root, 'dist/browsecli.cjs');
export const launcher = join(root, 'dist/launcher/browsecli');
export const has = (name) => !spawnSync(name, ['--version']).error;

export function isAlive(pid) {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout);
}

/** A user with folders of their own. The last argument of a command may be `{ input, env, cwd }`. */
export class Box {
  base = realpathSync(mkdtempSync('/tmp/e2e-'));
  cwd = join(this.base, 'work');
  temp = join(this.base, 'tmp');
  runtime = join(this.base, 'run');
  env;
  shell;
  command;

  constructor({ shell = undefined, directPath = true, throughNode = false } = {}) {
    const command = throughNode ? [process.execPath, program] : [launcher];
    Object.assign(this, { shell, command });
    for (const folder of [this.cwd, this.temp, join(this.base, 'bin')]) mkdirSync(folder);
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(BROWSECLI_|PLAYWRIGHT_MCP_|GITHUB_|NODE_EXTRA_CA|FORCE_COLOR)/.test(name),
    );
    const PATH = `${this.base}/bin:${process.env.PATH}`;
    this.env = {
      ...Object.fromEntries(inherited),
      PATH,
      CI: '1',
      TMPDIR: this.temp,
      BROWSECLI_RUNTIME_DIR: this.runtime,
      BROWSECLI_DIRECT_PATH: directPath ? '1' : '0',
      ...(onFirefox && { PLAYWRIGHT_MCP_BROWSER: 'firefox' }),
    };
    writeFileSync(join(this.base, 'bin/browsecli'), `#!/bin/sh\nexec '${command.join("' '")}' "$@"\n`, {
      mode: 0o755,
    });
    if (shell)
      writeFileSync(join(this.base, 'init.sh'), spawnSync(process.execPath, [program, 'shell-init', shell]).stdout);
  }

  spawn(command, args, { input = '', env = {}, ...options } = {}) {
    const child = spawn(command, args, { cwd: this.cwd, env: { ...this.env, ...env }, detached: true, ...options });
    const said = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (chunk) => (said[name] += chunk));
    child.stdin.on('error', () => {});
    if (input !== null) child.stdin.end(input);
    const done = new Promise((resolve) =>
      child.on('close', (code, signal) => {
        noteRefusal(said.stdout + said.stderr);
        resolve({ code: code ?? signal, ...said });
      }),
    );
    return Object.assign(done, { child, said, ctrlC: () => process.kill(-child.pid, 'SIGINT') });
  }

  sh = (script, options?, args = []) =>
    this.spawn(
      this.shell ?? 'bash',
      ['-c', `set -euo pipefail; ${this.shell ? `. ${this.base}/init.sh; ` : ''}${script}`, 'sh', ...args],
      options,
    );

  run = (...args) => {
    const options = typeof args.at(-1) === 'object' ? args.pop() : {};
    return this.shell
      ? this.sh('browsecli "$@"', options, args)
      : this.spawn(this.command[0], [...this.command.slice(1), ...args], options);
  };

  ok = async (...args) => {
    const result = await this.run(...args);
    expect(result.code, `${args.join(' ').slice(0, 200)}\n${result.stderr}${result.stdout.slice(0, 2000)}`).toBe(0);
    return result.stdout.replace(/\n$/, '');
  };

  json = async (...args) => JSON.parse(await this.ok('--json', ...args)).result;

  notes = async (...args) => JSON.parse(await this.ok('--json', ...args)).notes.join('\n');

  /** Gives the error's message. */
  fails = async (exit, code, ...args) => {
    const result = await this.run('--json', ...args);
    expect(
      { exit: result.code, ...JSON.parse(result.stdout) },
      `${args.join(' ').slice(0, 200)}\n${result.stdout}`,
    ).toMatchObject({ exit, ok: false, error: { code } });
    return JSON.parse(result.stdout).error.message;
  };

  path = (name) => join(this.cwd, name);

  read = (name, encoding = 'utf8') => readFileSync(name.startsWith('/') ? name : this.path(name), encoding);

  write = (name, content, options?) => {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content, options);
    return this.path(name);
  };

  untilBusy = (...args) =>
    expect
      .poll(async () => JSON.parse((await this.run('status', '--json', ...args)).stdout).result?.state)
      .toBe('busy');

  /** Every process that was started from this box has its folder in its environment or its command line. */
  processes() {
    const listing = spawnSync(
      'ps',
      process.platform === 'linux' ? ['axeww', '-o', 'pid=,stat=,args='] : ['-axEww', '-o', 'pid=,stat=,args='],
      { encoding: 'utf8', maxBuffer: 1 << 28 },
    );
    return listing.stdout
      .split('\n')
      .filter((line) => line.includes(this.base) && !/^\s*\d+ Z/.test(line))
      .map((line) => line.slice(0, 160));
  }

  async expectNothingLeft() {
    await expect.poll(() => this.processes()).toEqual([]);
    expect(readdirSync(this.temp).filter((name) => /^browsecli-(?!results)/.test(name))).toEqual([]);
  }

  async dispose() {
    await this.spawn(process.execPath, [program, 'stop', '--all']);
    await this.expectNothingLeft();
    rmSync(this.base, { recursive: true, force: true });
  }
}
