import { hasWindowedEditor, isEditorInput } from '../fill/editors.page';
import { renderedText } from '../../injected/rendered-text';
import { isPartlyDrawn } from '../tables/table.page';
import type { Task } from '../../session/task';
import type { Reader } from '../../targets/find';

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
