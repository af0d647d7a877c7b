import { renderedText } from '../in-page/readers';
import { isPartlyDrawn } from '../in-page/tables';
import type { Task } from '../state/task';
import type { Reader } from './find';

export interface DrawnText {
  text: string;
  /** It is from a list that draws only some of its rows. */
  partial: boolean;
}

/** Asks both in one message. */
export const drawnText = new Function(
  'element',
  `return { text: (${renderedText})(element), partial: (${isPartlyDrawn})(element) }`,
) as Reader<DrawnText, undefined>;

export function notePartialText(task: Task, target: string): void {
  task.note(
    `The text is partial: ${target} has a list that draws only some of its rows. \`browsecli get table\` reads all of a grid.`,
  );
}
