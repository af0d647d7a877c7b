import { pathToFileURL } from 'node:url';
import { tryFastPath } from '../cli/client/fast-path';
import { interruption, print } from '../cli/client/print';
import { packagePath } from '../system/build';
import type * as Program from './cli';

async function main(): Promise<void> {
  const argv = process.argv.slice(2);
  const signal = interruption();
  let printed = await tryFastPath(argv, FAST_COMMANDS, signal);
  if (!printed) {
    const program = (await import(pathToFileURL(packagePath('dist', 'cli.js')).href)) as typeof Program;
    printed = await program.main(argv, signal);
  }
  process.exit(await print(printed));
}

void main();
