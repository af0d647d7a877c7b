// Whether typed text is in its field. What the field holds decides, since a page may cancel each input and draw the text itself.
import { isReformatted } from '../fill/same-meaning';
import type { Caret, Typed } from './caret.page';

const MOST_SHOWN = 200;

/** What is left of `after` without the start and the end that it shares with `before`. */
function changedPart(before: string, after: string): string {
  let [start, end] = [0, 0];
  const shortest = Math.min(before.length, after.length);
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  return after.slice(start, after.length - end);
}

/** An editor turns marks into formatting, and closes brackets, so only letters and digits are looked for. */
function isInEditor(text: string, { hasSelection }: Caret, { before, after }: Typed, entered: boolean): boolean {
  const letters = (of: string): string[] => of.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [];
  if (before === after) return hasSelection ? after.includes(text) : entered && text.trim() === '';
  if (entered) return true;
  const spare = new Map<string, number>();
  for (const each of letters(hasSelection ? after : changedPart(before, after)))
    spare.set(each, (spare.get(each) ?? 0) + 1);
  return letters(text.replace(/^\d+[.)] /gm, '')).every(
    (each) => spare.set(each, (spare.get(each) ?? 0) - 1).get(each)! >= 0,
  );
}

function isInField(text: string, { point }: Caret, { before, after, expected, tagged }: Typed): boolean {
  if (after === expected || tagged) return true;
  if (expected !== undefined && expected.trim() !== '' && after !== before && isReformatted(expected, after, '', point))
    return true;
  const added = changedPart(before, after);
  // A field for a number or an address does not tell where its caret is.
  if (expected === undefined && (after === text || (added !== '' && after.includes(text)))) return true;
  return added !== '' && isReformatted(text, added, '', point);
}

/** Gives the end of a sentence about the field if the text is not in it. */
export function typingFault(text: string, caret: Caret, typed: Typed, hidden?: boolean): string | undefined {
  const wanted = [...text.replace(/[\r\n]/g, '')].length;
  const entered = typed.entered >= wanted;
  // After an Enter, or once the focus has gone on, the field need not hold the text any more.
  if ((entered || (typed.cancelled && text.trim() === '')) && (typed.movedOn || /[\n\t]/.test(text))) return undefined;
  if (
    caret.kind === 'editor'
      ? isInEditor(text, caret, typed, entered)
      : (entered || typed.cancelled) && isInField(text, caret, typed)
  )
    return undefined;
  if (!entered && !typed.cancelled && caret.kind === 'field')
    return `took ${typed.entered} of ${wanted} characters. It may be full, or take only some kinds.`;
  if (typed.after === typed.before) return 'did not keep the text, and is as it was.';
  const shown = caret.kind === 'field' && !hidden && typed.after.length <= MOST_SHOWN;
  return `did not keep all of the text${shown ? `, and holds ${JSON.stringify(typed.after)}` : ''}.`;
}
