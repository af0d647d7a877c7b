import { diffArrays } from 'diff';

const DIFF_LIMIT_MS = 1000;

/** The command, and the variable that it assigns. Mending a line seldom changes them. */
const commandOf = (line: string): string => /^(\w+\s+=\s+)?((expect|get)\s+)?\S*/.exec(line)![0];

/**
 * Where to go on in the `fresh` lines, if the `old` ones have run up to `at`. Lines that were put in right above it
 * are part of its mending, and come first. It gives nothing where a wrong guess could repeat a line or leave one out.
 */
export function followLine(old: string[], at: number, fresh: string[]): number | undefined {
  if (old.slice(0, at).every((line, index) => line === fresh[index])) return at;
  // The end is matched first, or a diff could take an earlier twin for the line.
  let same = 0;
  while (same < old.length - at && old.at(-1 - same) === fresh.at(-1 - same)) same++;
  const hunks = hunksOf(old.slice(0, old.length - same), fresh.slice(0, fresh.length - same));
  if (!hunks) return undefined;
  const hunk = hunks.findLast(({ oldStart }) => oldStart <= at)!;
  const to = at > hunk.oldEnd ? hunk.freshEnd + at - hunk.oldEnd : placeInHunk(old, at, fresh, hunk);
  if (to === undefined) return undefined;
  const [done, toDo] = [old.slice(0, at), old.slice(at)];
  const [above, below] = [fresh.slice(0, to), fresh.slice(to)];
  const count = (lines: string[], line: string): number => lines.filter((each) => each === line).length;
  const hasCrossed = (line: string): boolean =>
    (count(above, line) - count(done, line)) * (count(below, line) - count(toDo, line)) < 0;
  const changed = hunks.flatMap(({ oldStart, oldEnd }) => old.slice(oldStart, oldEnd));
  return changed.some(hasCrossed) ? undefined : to;
}

/** A run of old lines, and the fresh ones that stand in their place. Either may be empty. */
interface Hunk {
  oldStart: number;
  oldEnd: number;
  freshStart: number;
  freshEnd: number;
}

function hunksOf(old: string[], fresh: string[]): Hunk[] | undefined {
  const parts = diffArrays(old, fresh, { timeout: DIFF_LIMIT_MS });
  if (!parts) return undefined;
  const hunks: Hunk[] = [{ oldStart: 0, oldEnd: 0, freshStart: 0, freshEnd: 0 }];
  for (const { added, removed, count } of parts) {
    const last = hunks.at(-1)!;
    const [oldEnd, freshEnd] = [last.oldEnd + count, last.freshEnd + count];
    if (added) last.freshEnd = freshEnd;
    else if (removed) last.oldEnd = oldEnd;
    else hunks.push({ oldStart: oldEnd, oldEnd, freshStart: freshEnd, freshEnd });
  }
  return hunks;
}

function placeInHunk(old: string[], at: number, fresh: string[], hunk: Hunk): number | undefined {
  const { oldStart, oldEnd, freshStart, freshEnd } = hunk;
  const done = old.slice(oldStart, at).map(commandOf);
  const written = fresh.slice(freshStart, freshEnd).map(commandOf);
  if (done.length === 0 || written.length === 0) return freshStart;
  const beginsAsDone = done.every((command, index) => command === written[index]);
  const toDo = old.slice(at, oldEnd).map(commandOf);
  const rest = written.slice(done.length);
  // Each line that has run is still there, reworded, and nothing after them could be taken for one of them.
  const isClear =
    rest.length === toDo.length || (rest.length > toDo.length && !rest.some((each) => done.includes(each)));
  if (beginsAsDone && isClear) return freshStart + done.length;
  if (toDo.length === 0) return written.length <= done.length ? freshEnd : undefined;
  // The lines that have run are gone, and the others are reworded.
  const isToDo = written.length === toDo.length && written.every((each, index) => each === toDo[index]);
  return isToDo && !beginsAsDone && !done.some((each) => toDo.includes(each)) ? freshStart : undefined;
}
