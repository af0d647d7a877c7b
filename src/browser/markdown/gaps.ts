import type { ContentElement, Gap } from '../../protocol/page-content';
import { outermost } from './tree';

const count = (gaps: unknown[], noun: string): string => `${gaps.length} ${noun}${gaps.length > 1 ? 's' : ''}`;

const NOTES: Record<Gap, (gaps: ContentElement[]) => string> = {
  collapsed: (gaps) => `Only the summary of ${count(gaps, 'closed <details> element')} is shown. A click opens one.`,
  transparent: (gaps) =>
    `The text of ${count(gaps, 'transparent element')} is left out. It may fade in on a scroll, and \`browsecli get text\` includes it.`,
  partial: () =>
    'The text may be partial: a list or an editor draws only the rows in view. `get table` reads all of a grid, and `get value` all of an editor.',
  opaque: (gaps) => `${count(gaps, 'custom element')} may hold text in a closed shadow root, which cannot be read.`,
  frame(gaps) {
    const urls = gaps.flatMap(({ url }) => url || []).slice(0, 5);
    return `${count(gaps, 'frame')} could not be read (not loaded yet, busy, or beyond the first 30)${urls.length > 0 ? `: ${urls.join(', ')}` : '.'}`;
  },
};

/** A note for each kind of content that is there but is not printed. */
export function notesOnGaps(content: ContentElement): string[] {
  const gaps = outermost(content, ({ kind }) => kind === 'gap');
  return Object.entries(NOTES).flatMap(([why, note]) => {
    const own = gaps.filter(({ gap }) => gap === why);
    return own.length > 0 ? [note(own)] : [];
  });
}
