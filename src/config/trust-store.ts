import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { ensurePrivateFolder } from '../system/private-folder';

/** A part of `browsecli.yaml` that does not act until the user has agreed to it. */
export interface Claim {
  /** Such as `browser.initPage`. */
  key: string;
  line: number;
  risk: string;
  value: unknown;
}

/** Only digests are kept, as a value may hold a password. */
function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

const digestOf = ({ key, value }: Claim): string => digest([key, value]);

function folder(): string {
  const { XDG_STATE_HOME = '' } = process.env;
  return join(isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : join(homedir(), '.local/state'), 'browsecli/trusted');
}

function recordOf(file: string): string {
  return join(ensurePrivateFolder(folder(), 'Remove it, or set XDG_STATE_HOME to a folder of your own.'), digest(file));
}

export function isCi(): boolean {
  return !/^(|0|false|no|off)$/i.test(process.env.CI?.trim() ?? '');
}

export function untrusted(file: string, claims: Claim[]): Claim[] {
  if (claims.length === 0 || isCi()) return [];
  const known = existsSync(folder()) && existsSync(recordOf(file)) ? readFileSync(recordOf(file), 'utf8') : '';
  return claims.filter((claim) => !known.split('\n').includes(digestOf(claim)));
}

/** Replaces what was trusted in that file before. */
export function storeTrust(file: string, claims: Claim[]): void {
  if (claims.length === 0) return existsSync(folder()) ? rmSync(recordOf(file), { force: true }) : undefined;
  const draft = `${recordOf(file)}.${process.pid}`;
  writeFileSync(draft, claims.map(digestOf).join('\n'), { mode: 0o600 });
  renameSync(draft, recordOf(file));
}
