import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { Script } from 'node:vm';
import { packagePath } from './build';

/**
 * Loads a large CommonJS bundle with the code that V8 compiled for it in an earlier run. Node's own compile cache
 * needs version 22. The bundle cannot use `import()`. Each `purpose` keeps the functions that it has run.
 */
export function requireCompiled<Exports>(file: string, purpose = ''): Exports {
  // V8 checks its own version and the source's length, but not its text.
  const { size, mtimeMs } = statSync(file);
  const key = [basename(file), purpose, size, Math.round(mtimeMs), BUILD_HASH, process.version, process.arch];
  const cache = packagePath('dist', `${key.filter(Boolean).join('-')}.compiled`);
  const cachedData = readIfAble(cache);
  const script = new Script(Module.wrap(readFileSync(file, 'utf8')), { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected) process.once('exit', () => save(script, cache));
  const require = createRequire(file);
  const module = (require.cache[file] = Object.assign(new Module(file), { filename: file, loaded: true }));
  script.runInThisContext().call(module.exports, module.exports, require, module, file, dirname(file));
  return module.exports as Exports;
}

function readIfAble(cache: string): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

function save(script: Script, cache: string): void {
  if (statSync(dirname(cache), { throwIfNoEntry: false })?.uid !== (process.getuid?.() ?? 0)) return;
  const partial = `${cache}.${process.pid}`;
  try {
    writeFileSync(partial, script.createCachedData(), { mode: 0o644 });
    renameSync(partial, cache);
  } catch {
    // A read-only install compiles its code each time.
    if (existsSync(partial)) rmSync(partial);
  }
}
