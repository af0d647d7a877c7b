import { execFileSync } from 'node:child_process';
import { afterEach, expect, test, vi } from 'vitest';
import { runtimeFolder } from '../src/sessions/runtime-folder';

afterEach(() => vi.unstubAllEnvs());

/** No session has this name, so the function falls back to the program, which here only prints the folder. */
const IN_SHELL = `. src/cli/shell/client.sh; __browsecli_program() { printf %s "$__folder"; }; browsecli -s none-$$`;

test.each([
  ['a shell', '/run/user/1000', '/var/tmp'],
  ['an editor', undefined, undefined],
])('the program and the launcher have one runtime folder in %s', (_, xdg, temp) => {
  vi.stubEnv('BROWSECLI_RUNTIME_DIR', undefined).stubEnv('XDG_RUNTIME_DIR', xdg).stubEnv('TMPDIR', temp);
  expect(runtimeFolder()).toBe(`/tmp/browsecli-${process.getuid()}`);
  expect(execFileSync('bash', ['-c', IN_SHELL], { encoding: 'utf8', env: process.env })).toBe(runtimeFolder());
});
