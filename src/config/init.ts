import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { Failure } from '../protocol/errors';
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

function importServers(file: string, notes: string[]): Record<string, unknown> {
  const parsed = parseJson(readTextFile(file, LARGEST_IMPORT, 'config'), file, 'config');
  const listed = isObject(parsed) && (parsed.mcpServers ?? parsed.servers);
  if (!isObject(listed)) throw new Failure('config', `${file} has no "mcpServers" object.`);
  const servers: Record<string, unknown> = {};
  for (const [given, entry] of Object.entries(listed)) {
    const { type, command, args, env, cwd, url, headers } = isObject(entry) ? entry : ({} as Record<string, unknown>);
    const name = SERVER_NAME.test(given) ? given : given.replace(/[^\w.-]+/g, '-').replace(/^\W+/, '');
    const server = command ? { command, args, env, cwd } : { url, headers };
    const valid =
      (command ?? url) &&
      !Object.hasOwn(servers, name) &&
      configSchema.safeParse({ servers: { [name]: server } }).success;
    if (valid && type !== 'sse') servers[name] = server;
    notes.push(
      valid && type !== 'sse'
        ? `Imported ${name} from ${file}.`
        : `Left out ${given}: it is not a valid stdio or Streamable HTTP server.`,
    );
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
