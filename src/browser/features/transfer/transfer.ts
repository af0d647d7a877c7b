import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { downloadName } from '../../../artifacts/download-name';
import { Failure, messageOf, systemCode } from '../../../system/errors';
import { fileOutput } from '../../../protocol/outcome';
import { json, many, optional, path, required, target, unrecorded } from '../../../commands/params';
import { savingInFolder } from '../../export/saving';
import type { Writer } from '../../export/writer';
import { rootsParam } from '../../command-support/confined-call';
import { action, command, dialog, force, silently } from '../../command-support/define';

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
  return existsSync(file) && statSync(file).isDirectory();
}

function pathList(paths: string[], write: Writer): string {
  return `[${paths.map(write.path).join(', ')}]`;
}

function clickingFor(event: 'download' | 'filechooser', element: string, write: Writer, options?: object): string {
  return `(await Promise.all([page.waitForEvent('${event}'${write.options({}, ', ')}), ${element}.click(${write.options(options)})]))[0]`;
}

const transfer = { ...action, group: 'Files and recordings' as const };
const files = many(path('FILE', 'a file to send'));

export const transfers = [
  command({
    ...transfer,
    name: 'upload',
    summary: 'Give files to a file input, or to a button that opens a chooser',
    details:
      'The page gets a change event, even for a file that it had before, and may then empty the input. ' +
      'It exits 3 if the input is disabled or behind a modal dialog, or if the button opens no chooser or calls showOpenFilePicker().',
    params: { target: required(target()), paths: required(files), dialog, force },
    playwright(args, write) {
      const [element, given] = [write.locator(args.target), pathList(args.paths, write) + write.options({}, ', ')];
      return `if (await ${element}.evaluate((element) => element.matches('input[type=file]'))) await ${element}.setInputFiles(${given});
else await ${clickingFor('filechooser', element, write, { force: args.force })}.setFiles(${given});`;
    },
    run: (scope, args) =>
      silently(scope.page('upload', { target: args.target, paths: readable(args.paths), force: args.force })),
  }),
  command({
    ...transfer,
    name: 'download',
    summary: 'Click, wait for the whole download, and print its path',
    details:
      'A file that the browser would show, such as a PDF, is saved too. ' +
      'In a folder, a name that is taken gets a number. A FILE that you name is replaced.',
    params: {
      target: required(target()),
      filename: optional(path('FILE', 'where to save it: a file, or a folder that exists')),
      roots: unrecorded(rootsParam),
      dialog,
    },
    playwright({ target: where, filename }, write) {
      const download = clickingFor('download', write.locator(where), write);
      if (filename === undefined) return `await ${download}.path();`;
      const place = write.path(filename);
      const save = isFolder(filename) ? savingInFolder(place, write) : `await download.saveAs(${place});`;
      return `{\n  const download = ${download};\n  ${save}\n}`;
    },
    async run(scope, { target: where, filename, roots }) {
      const scratch = scope.scratch(`download-${randomUUID()}`);
      const name = basename(await scope.page('download', { target: where, path: scratch, roots }));
      const intoFolder = filename !== undefined && isFolder(filename);
      const ownName = downloadName(name, scope.secrets);
      const destination = intoFolder ? join(filename, ownName) : filename;
      const file = await scope.files.deliver(
        { destination, numbered: intoFolder, kind: 'download', suffix: `-${ownName}` },
        scratch,
      );
      return {
        ...fileOutput(file),
        result: { ...file, suggestedName: scope.secrets.redact(name, { isFileName: true }) },
      };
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
