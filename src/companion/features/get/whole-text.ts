// The text of an element with the rows that its virtual lists have not drawn.
import { LIMITS } from '../../../protocol/limits';
import { cannotTell, happened, type Verdict } from '../../../protocol/verdict';
import { poll } from '../../../system/time';
import type { Held, ResultOf } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { waitForPendingWork } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';
import type { DrawnList } from '../tables/list.page';
import { TableScan } from '../tables/scan';
import type { DrawnRow } from '../tables/table.page';

/** So many lines beside the rows may change with the scrolling, as a counter does. More are another column of rows. */
const CHANGING_LINES = 2;

const textOf = (rows: DrawnRow[]): string => rows.flatMap(({ cells }) => cells.map(({ text }) => text)).join('\n');

/** `suffices` ends the scrolling early, for a caller who looks for something. */
export async function wholeText(
  task: Task,
  target: string,
  { text, lists, claimed = 0, inEditor, showsValue }: ResultOf<'drawnText'>,
  suffices?: (text: string) => boolean,
): Promise<Verdict<string>> {
  const doubt = (why: string): Verdict<string> => cannotTell(`${target} ${why}`, 'drawn');
  if (inEditor) return doubt('has an editor that draws only some lines. `browsecli get value` reads all of an editor.');
  if (showsValue) return doubt('is a field, and has a value but no text. Use `get value` or `expect value`.');
  let [whole, found] = [text, 0];
  for (const list of lists) {
    const first = (await list.call('drawnList'))!;
    const far = await viewFarAway(task, list, first);
    if (!far) continue;
    const lines = new Set(`${first.boxText}\n${far.rowsText}`.split('\n'));
    if (
      !whole.includes(first.rowsText) ||
      far.boxText.split('\n').filter((line) => !lines.has(line)).length > CHANGING_LINES
    )
      return doubt('draws only the rows in view, and they could not be pieced together. Try `browsecli get table`.');
    const start = { ...first, down: { ...first.down, mayHoldMore: true } };
    const read = (scroll?: { top?: number; left?: number }): Promise<DrawnList | null> =>
      list.call('drawnList', scroll);
    const rows = await new TableScan(task, target, start, read, (view) => Boolean(suffices?.(textOf(view)))).allRows();
    whole = whole.replace(first.rowsText, () => textOf(rows));
    if (suffices?.(whole)) return happened(whole);
    // A grid counts its headers too.
    const beside = text.replace(first.rowsText, '').split('\n').filter(Boolean);
    found += rows.flatMap(({ cells }) => cells).length + beside.length;
  }
  if (claimed > found || (claimed < 0 && found === 0))
    return doubt(`says that it has ${claimed < 0 ? 'more' : claimed} rows, but scrolling did not bring them all up.`);
  return happened(whole);
}

export async function drawsMoreWhenScrolled(task: Task, list: Held): Promise<boolean> {
  return (await viewFarAway(task, list, (await list.call('drawnList'))!)) !== undefined;
}

/** Looks into the larger part of the room that is empty, and goes back. Gives nothing if the page draws nothing there. */
async function viewFarAway(task: Task, list: Held, first: DrawnList): Promise<DrawnList | undefined> {
  const { position, view, start, end, drawnStart, drawnEnd } = first.down;
  const top =
    drawnStart - start > end - drawnEnd
      ? Math.max(start, drawnStart - 2 * view)
      : Math.min(end - view, drawnEnd + view);
  const differs = (now: DrawnList | null): boolean => now?.boxText !== first.boxText;
  const look = (): Promise<DrawnList | null> => list.call('drawnList');
  task.limits('other');
  await act(task, () => list.call('drawnList', { top }));
  try {
    if (!differs(await look())) await waitForPendingWork(task, { quiet: true });
    const far = await poll(look, differs, { until: performance.now() + LIMITS.stableMs, signal: task.signal });
    if (!differs(far)) return undefined;
    // A clock in an ordinary pane changes its text too, but not where its rows are.
    const moved = Math.abs(far!.down.drawnStart - drawnStart) + Math.abs(far!.down.drawnEnd - drawnEnd) > 2;
    return moved || far!.rows.every((row, at) => textOf([row]) !== textOf(first.rows.slice(at, at + 1)))
      ? far!
      : undefined;
  } finally {
    await act(task, () => list.call('drawnList', { top: position }));
  }
}
