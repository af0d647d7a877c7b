import { flag, required, target } from '../../../commands/params';
import { joinLines, type Output } from '../../../protocol/outcome';
import { command } from '../../command-support/define';

/** Objects by header: the headings above a column, joined. A table with no header row gets its columns' numbers. */
function tableOutput({ headers, rows }: { headers: number; rows: string[][] }): Output {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const keys: string[] = [];
  for (let column = 0; column < width; column++) {
    const headings = rows.slice(0, headers).map((row) => row[column]);
    const title = headings.filter((each, at) => each && each !== headings[at - 1]).join(' ') || String(column + 1);
    keys.push(keys.includes(title) ? `${title} (${column + 1})` : title);
  }
  const objects = rows.slice(headers).map((row) => Object.fromEntries(keys.map((key, at) => [key, row[at] ?? ''])));
  return { result: objects, text: joinLines(rows.map((row) => row.join('\t'))) };
}

export const getTable = command({
  name: 'get table',
  group: 'Read',
  summary: 'Print all rows of a table or a virtual grid, tab-separated; with --json, as objects by header',
  traits: ['reads-once'],
  params: { target: required(target()), drawn: flag('take only the rows that are on the page, and do not scroll') },
  run: async (scope, args) => tableOutput(await scope.page('getTable', args)),
});
