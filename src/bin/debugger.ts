import { serveConnection } from '../daemon/connection';
import { closeInheritedDescriptors } from '../daemon/inherited';
import { packagePath } from '../system/build';
import { requireCompiled } from '../system/compile-cache';
import type * as Program from './cli';

closeInheritedDescriptors();
const { loadDebugger, allCommands } = requireCompiled<typeof Program>(packagePath('dist', 'cli.cjs'), 'debugger');
void loadDebugger().then(({ keepDebugging }) => keepDebugging(process.argv[2]!, allCommands, serveConnection));
