import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { Failure } from '../system/errors';
import type { FileResult } from '../protocol/outcome';
import { isObject, parseJson, readTextFile } from '../system/text-file';
import { CONFIG_NAME } from './project';
import { configSchema, SERVER_NAME } from './schema';

const LARGEST_IMPORT = 1024 * 1024;

const BROWSER = `# Defaults for \`browsecli start\`. Any of its options can stand here.
browser:
  # headless: true
  # viewportSize: 1280x720

# Other MCP servers: \`browsecli NAME\` lists a server's tools, and \`browsecli NAME TOOL\` calls one.
`;

const EXAMPLE = `servers:
  # memory:
  #   command: npx
  #   args: [-y, "@modelcontextprotocol/server-memory"]
`;

function whyLeftOut(entry: Record<string, unknown>): string | undefined {
  if (entry.disabled) return 'it is disabled';
  if (entry.type === 'sse') return 'it uses the old SSE transport';
  if (entry.envFile) return 'it has an envFile; use env with ${VAR}';
  if (JSON.stringify(entry).includes('${input:')) return 'it asks its editor for input; use ${VAR}';
  return /browsecli\S*[ ,]mcp\b/.test(String([entry.command, entry.args])) ? 'it is browsecli itself' : undefined;
}

function importServers(file: string, notes: string[]): Record<string, unknown> {
  const text = readTextFile(file, LARGEST_IMPORT, 'config');
  // Some editors have spellings of their own for variables.
  const parsed = parseJson(text.replaceAll('${env:', '${').replaceAll('${workspaceFolder}', '.'), file, 'config');
  const listed = isObject(parsed) && (parsed.mcpServers ?? parsed.servers);
  if (!isObject(listed)) throw new Failure('config', `${file} has no "mcpServers" object.`);
  const servers: Record<string, unknown> = {};
  for (const [given, value] of Object.entries(listed)) {
    const entry = isObject(value) ? value : {};
    const { command, args, env, cwd, url, headers } = entry;
    const name = SERVER_NAME.test(given) ? given : given.replace(/[^\w.-]+/g, '-').replace(/^\W+/, '');
    const server = command ? { command, args, env, cwd } : { url, headers };
    const valid =
      (command ?? url) &&
      !Object.hasOwn(servers, name) &&
      configSchema.safeParse({ servers: { [name]: server } }).success;
    const why = valid ? whyLeftOut(entry) : 'it is not a valid stdio or Streamable HTTP server';
    if (!why) servers[name] = server;
    notes.push(why ? `Left out ${given}: ${why}.` : `Imported ${name} from ${file}.`);
  }
  return servers;
}

export function writeStarter(folder: string, notes: string[]): FileResult {
  const [path, source] = [join(folder, CONFIG_NAME), join(folder, '.mcp.json')];
  if (existsSync(path)) throw new Failure('usage', `${path} exists already, and was left as it is.`);
  const servers = existsSync(source) ? importServers(source, notes) : {};
  const imported = Object.keys(servers).length > 0;
  const text = BROWSER + (imported ? stringify({ servers }) : EXAMPLE);
  // Imported entries may hold tokens.
  writeFileSync(path, text, { flag: 'wx', mode: imported ? 0o600 : 0o644 });
  return { path, bytes: Buffer.byteLength(text) };
}
