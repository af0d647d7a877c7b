import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export function packagePath(...parts: string[]): string {
  return join(PACKAGE_ROOT, ...parts);
}

export const VERSION = (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;

/** Two builds of one version can differ too, so the sources' hash is part of the identity. */
export const BUILD = `${VERSION}+${BUILD_HASH}`;
