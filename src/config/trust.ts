import { statSync } from 'node:fs';
import { Failure } from '../system/errors';
import { readTextFile } from '../system/text-file';
import { untrusted, type Claim } from './trust-store';

const LARGEST_CONFIG = 1024 * 1024;

/** The server's own file can say all that `browser:` can, so its text is part of what is trusted. */
export function textOfConfig(path: () => string): string | null {
  try {
    return statSync(path()).isFile() ? readTextFile(path(), LARGEST_CONFIG) : null;
  } catch {
    // Whoever uses the file says what is wrong with it.
    return null;
  }
}

export function claimLine(file: string, { line, key, risk }: Claim): string {
  return `${file}:${line}: ${key} ${risk}`;
}

export function requireTrust(file: string, claims: Claim[]): void {
  const open = untrusted(file, claims);
  if (open.length === 0) return;
  throw new Failure(
    'config',
    [
      `${file} has settings that you have not trusted, so nothing was started.`,
      ...open.map((claim) => claimLine(file, claim)),
      'If you have read them and agree, run `browsecli trust`. To work without the file, set BROWSECLI_CONFIG=/dev/null.',
    ].join('\n'),
  );
}
