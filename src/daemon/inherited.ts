import { closeSync, readdirSync, readFileSync } from 'node:fs';

const CLOSE_ON_EXEC = 0o2000000;

/**
 * Node passes on to a child each descriptor above 15 that it inherited, so the daemon would keep a caller's lock or
 * pipe for life. All that Node opens itself is close-on-exec, which tells the two apart. On macOS none is passed on.
 */
export function closeInheritedDescriptors(): void {
  if (process.platform !== 'linux') return;
  for (const descriptor of readdirSync('/proc/self/fdinfo').map(Number)) {
    try {
      const flags = /^flags:\s*(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${descriptor}`, 'latin1'))![1]!;
      if (descriptor > 2 && !(parseInt(flags, 8) & CLOSE_ON_EXEC)) closeSync(descriptor);
    } catch {
      // The listing names its own descriptor, which is closed by now.
    }
  }
}

/** Children keep the caller's umask, except for bits that would lock the session out of its own files. */
export function keepOwnerAccess(): void {
  process.umask(process.umask(0o077) & 0o077);
}
