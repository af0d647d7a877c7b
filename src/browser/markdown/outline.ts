import type { ContentElement } from '../../protocol/page-content';
import { isHeading, oneLine, outermost } from './tree';

export interface OutlineEntry {
  level: number;
  text: string;
  /** Null for a heading that a snapshot gives no ref, as one under `aria-hidden`. */
  ref: string | null;
}

const HEADING = /^\s*- '?heading(?: ("(?:[^"\\]|\\.)*"|\/.*?\/))?((?: \[[^\]]*\])*)/gm;

const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');

/** The headings, with their refs from a snapshot with boxes. Box and level identify one; its name, if it has moved. */
export function outlineOf(content: ContentElement, snapshot: string): OutlineEntry[] {
  const listed = [...snapshot.matchAll(HEADING)].map(([, name = '', attributes = '']) => {
    const read = (key: string): string | undefined => new RegExp(`\\[${key}=(.*?)\\]`).exec(attributes)?.[1];
    return { name: letters(name), ref: read('ref'), box: read('box'), level: Number(read('level') ?? 2) };
  });
  const unused = new Set(listed);
  return outermost(content, isHeading).map((heading) => {
    const text = oneLine(heading);
    const name = letters(text);
    const peers = [...unused].filter(({ level }) => level === heading.level);
    const placed = peers.filter(({ box }) => box === heading.box);
    const named = peers.filter((peer) => peer.name === name);
    const found = placed.find((peer) => peer.name === name) ?? placed[0] ?? (named.length === 1 ? named[0] : undefined);
    if (found) unused.delete(found);
    return { level: heading.level!, text, ref: found?.ref ?? null };
  });
}
