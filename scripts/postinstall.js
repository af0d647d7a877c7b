// A clone has no build yet when npm runs this.
import { existsSync } from 'node:fs';

const built = new URL('../dist/postinstall.cjs', import.meta.url);
if (existsSync(built)) await import(built.href);
