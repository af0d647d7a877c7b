import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pidExists } from '../../src/system/processes';
import { killWindowsTree } from '../../src/system/windows-tree';

test('where taskkill fails, a tree is ended without waiting for a process that wmic has left', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'windows-tree-'));
  const root = spawn('sh', ['-c', 'sleep 60 & echo $!; wait']);
  const child = Number(await once(root.stdout, 'data'));
  const program = (name: string, body: string): void =>
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}`, { mode: 0o755 });
  program('taskkill', 'exit 1');
  program('wmic', `echo ${root.pid} ${child}; sleep 20 & echo $! >'${folder}/stays'`);
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });

  killWindowsTree(root.pid!);

  const stays = Number(readFileSync(join(folder, 'stays'), 'utf8'));
  expect(pidExists(stays)).toBe(true);
  process.kill(stays);
  await expect.poll(() => [root.pid!, child].filter(pidExists), { timeout: 10_000 }).toEqual([]);
});
