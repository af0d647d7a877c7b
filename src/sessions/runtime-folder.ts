import { join, resolve } from 'node:path';

const WINDOWS = process.platform === 'win32';

/** An editor starts `mcp` without XDG_RUNTIME_DIR or TMPDIR, so neither has a say. `client.sh` has the same rule. */
export function runtimeFolder(): string {
  const { BROWSECLI_RUNTIME_DIR, LOCALAPPDATA = '' } = process.env;
  if (BROWSECLI_RUNTIME_DIR) return resolve(BROWSECLI_RUNTIME_DIR);
  return WINDOWS ? join(LOCALAPPDATA, 'browsecli') : `/tmp/browsecli-${process.getuid?.()}`;
}

/** Where the last release kept its sessions, if that is another place. `stop` must still end them. */
export function formerRuntimeFolder(): string | undefined {
  const { BROWSECLI_RUNTIME_DIR, XDG_RUNTIME_DIR } = process.env;
  return XDG_RUNTIME_DIR && !BROWSECLI_RUNTIME_DIR ? resolve(XDG_RUNTIME_DIR, 'browsecli') : undefined;
}

/** A name that can stand in a file name as it is. Other systems' file names may ignore case. */
export function isPlainName(name: string): boolean {
  return /^\w[\w-]{0,39}$/.test(name) && (process.platform === 'linux' || name === name.toLowerCase());
}

export function socketPath(folder: string, key: string): string {
  const path = join(folder, `${key}.sock`);
  return WINDOWS ? `\\\\.\\pipe\\${path}` : path;
}

/** Node cuts a longer path short without a word. The limit is macOS's, the lowest. */
export function fitsSocketLimit(path: string): boolean {
  return WINDOWS || Buffer.byteLength(path) <= 103;
}
