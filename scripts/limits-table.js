import { readFileSync } from 'node:fs';
import { importSource } from './build.js';

const SOURCE = 'src/protocol/limits.ts';
const HEADING = '## All figures';

function shown(name, value) {
  if (name.endsWith('Ms')) return `${value / 1000} s`;
  if (name.endsWith('Bytes')) return `${value / 2 ** 20} MiB`;
  return `${value.toLocaleString('en')} ${/(Px|Characters)$/.exec(name)?.[0].toLowerCase() ?? ''}`.trimEnd();
}

/** docs/limits.md, with its last section made anew from the table of limits and its comments. */
export async function limitsPage() {
  const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
  const { LIMITS } = await importSource(SOURCE);
  const lines = [...read(SOURCE).matchAll(/^ {2}(?:\/\/ (.*)|\/\*\* (.*) \*\/\n {2}(\w+):)/gm)].map(
    ([, title, reason, name]) =>
      title ? `\n### ${title}\n\n| Limit | Meaning |\n| --: | --- |` : `| ${shown(name, LIMITS[name])} | ${reason} |`,
  );
  return `${read('docs/limits.md').split(`\n${HEADING}`)[0]}\n${HEADING}\n${lines.join('\n')}\n`;
}
