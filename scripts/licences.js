import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** For a package that names its licence in its manifest and ships no text. The MIT terms are those of our own file. */
function declaredLicence({ name, license, author }) {
  if (license !== 'MIT' || !author) throw new Error(`${name} has no licence text to ship. Bundle another package.`);
  const own = readFileSync(new URL('../LICENSE', import.meta.url), 'utf8');
  return `Copyright (c) ${author.name ?? author}\n\n${own.slice(own.indexOf('Permission is')).trim()}`;
}

function notice(folder) {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return `## ${manifest.name} ${manifest.version} (${manifest.license})\n\n${texts.join('\n\n') || declaredLicence(manifest)}`;
}

/** The licences of every package that one of `paths` belongs to. */
export function licences(root, paths) {
  const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = new Set([...folders].map((folder) => notice(resolve(root, folder))));
  return `${['The files in this folder hold code from these packages.', ...[...notices].sort()].join('\n\n')}\n`;
}
