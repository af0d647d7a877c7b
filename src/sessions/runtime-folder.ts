import { join, resolve } from 'node:path';

const WINDOWS = process.platform === 'win32';

export function runtimeFolder(): string {
  const { BROWSECLI_RUNTIME_DIR, XDG_RUNTIME_DIR, LOCALAPPDATA = '' } = process.env;
  if (BROWSECLI_RUNTIME_DIR) return resolve(BROWSECLI_RUNTIME_DIR);
  if (XDG_RUNTIME_DIR) return resolve(XDG_RUNTIME_DIR, 'browsecli');
  return WINDOWS ? join(LOCALAPPDATA, 'browsecli') : `/tmp/browsecli-${process.getuid?.()}`;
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
