// Rewrites the files that follow from the server and from the commands. With --check, fails if one is out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { importSource } from './build.js';
import { askServer } from './catalog.js';
import { limitsPage } from './limits-table.js';

function put(name, content) {
  const path = new URL(`../${name}`, import.meta.url);
  const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
  if (!process.argv.includes('--check')) return writeFileSync(path, text);
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  console.error(`${name} is out of date. Run \`npm run generate\`.`);
  process.exitCode = 1;
}

put(
  'src/config/catalog.generated.json',
  await askServer((await importSource('src/browser/launch/capabilities.ts')).CAPABILITIES),
);
put('docs/commands.md', (await importSource('src/cli/reference.ts')).referencePage());
put('docs/limits.md', await limitsPage());
put('browsecli.schema.json', (await importSource('src/config/schema.ts')).jsonSchema());
