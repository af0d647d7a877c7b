import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LIMITS } from '../../protocol/limits';
import { messageOf } from '../../system/errors';
import type { Feed } from './feed';
import { givenName } from './gesture-schema';

/** Keeps a file that the person has sent. The view can give a page only these, and no other file of this machine. */
export async function receiveFile(
  request: IncomingMessage,
  query: URLSearchParams,
  feed: Feed,
): Promise<[number, string]> {
  const { data: name } = givenName.safeParse(query.get('name'));
  if (!name) return [400, 'That is not the name of a file.'];
  if (!(Number(request.headers['content-length']) <= LIMITS.givenFileBytes))
    return [413, `The view takes files of at most ${LIMITS.givenFileBytes / 2 ** 30} GiB. Use \`browsecli upload\`.`];
  const folder = await feed.folderFor(Number(query.get('question')));
  if (!folder) return [409, 'The page no longer asks for a file.'];
  const path = join(folder, name);
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(request, createWriteStream(path));
    return [200, ''];
  } catch (error) {
    return [422, `The file could not be kept: ${messageOf(error)}`];
  }
}
