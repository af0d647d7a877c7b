// npm runs this before it packs a clone or installs from one, and has not always installed what the build needs.
import { existsSync, readFileSync } from 'node:fs';
import { installDependencies, run } from './run.js';

const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
if (Object.keys(devDependencies).some((name) => !existsSync(`node_modules/${name}`))) installDependencies();
run(process.execPath, 'scripts/build.js');
