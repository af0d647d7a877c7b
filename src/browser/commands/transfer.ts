import { accessSync, constants, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Failure, messageOf, systemCode } from '../../system/errors';
import { fileOutput } from '../../protocol/outcome';
import { json, many, optional, path, required, target } from '../../commands/params';
import type { Writer } from '../export/writer';
import { action, command, dialog, silently } from './define';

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

function isFolder(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function pathList(paths: string[], write: Writer): string {
  return `[${paths.map(write.path).join(', ')}]`;
}

function clickingFor(event: 'download' | 'filechooser', element: string, write: Writer): string {
  return `(await Promise.all([page.waitForEvent('${event}'${write.options({}, ', ')}), ${element}.click(${write.options()})]))[0]`;
}

const transfer = { ...action, group: 'Files and recordings' as const };
const files = many(path('FILE', 'a file to send'));

export const transfers = [
  command({
    ...transfer,
    name: 'upload',
    summary: 'Give files to a file input, or to a button that opens a chooser',
    params: { target: required(target()), paths: required(files), dialog },
    playwright(args, write) {
      const [element, given] = [write.locator(args.target), pathList(args.paths, write) + write.options({}, ', ')];
      return `if (await ${element}.evaluate((element) => element.matches('input[type=file]'))) await ${element}.setInputFiles(${given});
else await ${clickingFor('filechooser', element, write)}.setFiles(${given});`;
    },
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
    playwright({ target: where, filename }, write) {
      const download = clickingFor('download', write.locator(where), write);
      if (filename === undefined) return `await ${download}.path();`;
      const name = isFolder(filename) ? " + '/' + download.suggestedFilename()" : '';
      return `{\n  const download = ${download};\n  await download.saveAs(${write.path(filename)}${name});\n}`;
    },
    async run(scope, { target: where, filename }) {
      const scratch = scope.scratch('download');
      const name = basename(await scope.page('download', { target: where, path: scratch }));
      const intoFolder = filename !== undefined && isFolder(filename);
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
    playwright({ paths }, write) {
      write.use({ setUp: 'let chooser;' });
      write.beforeLastAction(`chooser = page.waitForEvent('filechooser'${write.options({}, ', ')});`);
      return paths ? `await (await chooser).setFiles(${pathList(paths, write)});` : 'await chooser;';
    },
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
    playwright({ target: where, paths, data }, write) {
      const payload = [paths && `files: ${pathList(paths, write)}`, data && `data: ${write.value(data)}`].filter(
        Boolean,
      );
      return `await ${write.locator(where)}.drop({ ${payload.join(', ')} }${write.options({}, ', ')});`;
    },
    run: (scope, args) => silently(scope.page('drop', { ...args, paths: readable(args.paths) })),
  }),
];
