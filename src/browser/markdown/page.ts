// What `read` loads, and only when it runs.
import type { ContentElement, PageContent } from '../../protocol/page-content';
import { BlockWriter } from './blocks';
import { gapsIn } from './gaps';
import { mainContent, sectionOf } from './main-content';
import { outlineOf, type OutlineEntry } from './outline';
import { writeMarkdown } from './write';

export interface Source {
  /** A `PageContent`. */
  json: string;
  hasTarget: boolean;
}

/** The outline, with refs from a snapshot, or the Markdown, with what stands for each text that holds a secret. */
export type Wanted = { snapshot: string } | { hidden: Map<string, string> };

function contentOf({ json, hasTarget }: Source): { content: ContentElement; leftOut: string[] } {
  const { root, isSection } = JSON.parse(json) as PageContent;
  return hasTarget ? { content: isSection ? sectionOf(root) : root, leftOut: [] } : mainContent(root);
}

/** Each text in which the Markdown could have a secret. The secrets themselves stay with the daemon. */
export function textsOfPage(source: Source): string[] {
  const texts = new Set<string>();
  new BlockWriter((text) => (texts.add(text), text)).blocks([contentOf(source).content]);
  return [...texts];
}

export function readPage(
  source: Source,
  wanted: Wanted,
): { notes: string[]; losses: string[]; markdown?: string; headings?: OutlineEntry[] } {
  const { content, leftOut } = contentOf(source);
  const { notes, losses } = gapsIn(content);
  if (leftOut.length > 0)
    notes.unshift(`This is the main content, without: ${leftOut.join(', ')}. \`browsecli read body\` has it all.`);
  if ('snapshot' in wanted) return { notes, losses, headings: outlineOf(content, wanted.snapshot) };
  return { notes, losses, markdown: writeMarkdown(content, (text) => wanted.hidden.get(text) ?? text.toWellFormed()) };
}
