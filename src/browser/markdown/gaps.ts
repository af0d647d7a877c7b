import type { ContentElement, Gap } from '../../protocol/page-content';
import { outermost } from './tree';

const count = (gaps: unknown[], noun: string): string => `${gaps.length} ${noun}${gaps.length > 1 ? 's' : ''}`;

const NOTES: Record<Gap, (gaps: ContentElement[]) => string> = {
  collapsed: (gaps) => `Only the summary of ${count(gaps, 'closed <details> element')} is shown. A click opens one.`,
  transparent: (gaps) =>
    `The text of ${count(gaps, 'transparent element')} is left out. It may fade in on a scroll, and \`browsecli get text\` includes it.`,
  partial: () =>
    'The text is partial: a list or an editor draws only the rows in view. `get text` reads all of a list, `get table` all of a grid, and `get value` all of an editor.',
  opaque: (gaps) => `${count(gaps, 'custom element')} may hold text in a closed shadow root, which cannot be read.`,
  'lazy-frame': (gaps) => `The page has not loaded ${count(gaps, 'frame')} yet. A scroll to one loads it.`,
  frame(gaps) {
    const urls = gaps.flatMap(({ url }) => url || []).slice(0, 5);
    return `${count(gaps, 'frame')} could not be read (busy, or beyond the first 30)${urls.length > 0 ? `: ${urls.join(', ')}` : ''}.`;
  },
};

/** The page has this text, and a person could see it. */
const LOSSES: Gap[] = ['partial', 'frame'];

/** A sentence for each kind of content that is there but is not printed. With `losses`, the text is not whole. */
export function gapsIn(content: ContentElement): { notes: string[]; losses: string[] } {
  const gaps = outermost(content, ({ kind }) => kind === 'gap');
  const said = (isLoss: boolean): string[] =>
    Object.entries(NOTES).flatMap(([why, note]) => {
      const own = gaps.filter(({ gap }) => gap === why);
      return own.length > 0 && LOSSES.includes(why as Gap) === isLoss ? [note(own)] : [];
    });
  return { notes: said(false), losses: said(true) };
}
