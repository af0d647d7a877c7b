import { hasWindowedEditor, isEditorInput } from '../in-page/editors';
import { renderedText } from '../in-page/readers';
import { isPartlyDrawn } from '../in-page/tables';
import type { Task } from '../state/task';
import type { Reader } from './find';

export interface DrawnText {
  text: string;
  /** It is from a list or a code editor, which draws only some of its rows. */
  partial: boolean;
}

/** Asks both in one message. */
export const drawnText = new Function(
  'element',
  `const partial = (${isPartlyDrawn})(element) || (${hasWindowedEditor})(element, ${isEditorInput});
  return { text: (${renderedText})(element), partial }`,
) as Reader<DrawnText, undefined>;

export function notePartialText(task: Task, target: string): void {
  task.note(
    `The text may be partial: ${target} has a list or an editor that draws only the rows in view. \`get table\` reads all of a grid, and \`get value\` all of an editor.`,
  );
}
