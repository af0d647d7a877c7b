import { accessSync, constants, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Failure, messageOf, systemCode } from '../../system/errors';
import { fileOutput } from '../../protocol/outcome';
import { json, many, optional, path, required, target } from '../../commands/params';
import { command, dialog, silently } from './define';

function readable<Paths extends string[] | undefined>(paths: Paths): Paths {
  for (const file of paths ?? []) {
    try {
      accessSync(file, constants.R_OK);
    } catch (error) {
      throw new Failure('usage', systemCode(error) === 'ENOENT' ? `There is no file ${file}.` : messageOf(error));
    }
  }
  return paths;
}

const transfer = { group: 'Files and recordings', recorded: true } as const;
const files = many(path('FILE', 'a file to send'));

export const transfers = [
  command({
    ...transfer,
    name: 'upload',
    summary: 'Give files to a file input, or to a button that opens a chooser',
    params: { target: required(target()), paths: required(files), dialog },
    run: (scope, args) => silently(scope.page('upload', { target: args.target, paths: readable(args.paths) })),
  }),
  command({
    ...transfer,
    name: 'download',
    summary: 'Click, wait for the whole download, and print its path',
    params: {
      target: required(target()),
      filename: optional(path('FILE', 'where to save it: a file, or a folder that exists')),
      dialog,
    },
    async run(scope, { target: where, filename }) {
      const scratch = scope.scratch('download');
      const name = basename(await scope.page('download', { target: where, path: scratch }));
      const intoFolder = filename !== undefined && statSync(filename, { throwIfNoEntry: false })?.isDirectory();
      const destination = intoFolder ? join(filename, name) : filename;
      const file = await scope.files.adopt({ destination, kind: 'download', suffix: `-${name.slice(-100)}` }, scratch);
      return { ...fileOutput(file), result: { ...file, suggestedName: name } };
    },
  }),
  command({
    ...transfer,
    name: 'file-upload',
    covers: 'file_upload',
    summary: 'Answer a file chooser that is open; with no file, cancel it',
    params: { paths: optional(files), dialog },
    run: (scope, { paths }) => silently(scope.page('chooseFiles', { paths: readable(paths) })),
  }),
  command({
    ...transfer,
    name: 'drop',
    covers: 'drop',
    summary: 'Drop files or data onto an element, as from outside the page',
    params: {
      target: required(target()),
      paths: optional(files),
      data: json<Record<string, string>>({ type: 'object' }, 'text by MIME type, such as {"text/plain":"hello"}'),
      dialog,
    },
    check({ paths, data }) {
      if (!paths?.length && !data) throw new Failure('usage', 'Give a FILE or --data.');
    },
    run: (scope, args) => silently(scope.page('drop', { ...args, paths: readable(args.paths) })),
  }),
];
