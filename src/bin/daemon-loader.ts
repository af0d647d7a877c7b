import { packagePath } from '../system/build';
import { requireCompiled } from '../system/compile-cache';

requireCompiled(packagePath('dist', 'daemon.cjs'));
