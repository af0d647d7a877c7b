import { tryFastPath } from '../cli/client/fast-path';
import { interruption, print } from '../cli/client/print';
import { packagePath } from '../system/build';
import { requireCompiled } from '../system/compile-cache';
import type * as Program from './cli';

async function main(): Promise<void> {
  const argv = process.argv.slice(2);
  const signal = interruption();
  let printed = await tryFastPath(argv, FAST_COMMANDS, signal);
  if (!printed) {
    const purpose = argv.find((word) => /^(run|test|debug|start|navigate|mcp)$/.test(word));
    const program = requireCompiled<typeof Program>(packagePath('dist', 'cli.cjs'), purpose);
    printed = await program.main(argv, signal);
  }
  process.exit(await print(printed));
}

void main();
