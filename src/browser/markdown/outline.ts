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
  type Listed = (typeof listed)[number];
  const keysOf = ({ level, box, name }: Omit<Listed, 'ref'>): string[] => [
    `${level} at ${box} named ${name}`,
    `${level} at ${box}`,
    `${level} named ${name}`,
  ];
  const unused = new Map<string, Set<Listed>>();
  for (const each of listed) for (const key of keysOf(each)) unused.set(key, (unused.get(key) ?? new Set()).add(each));
  return outermost(content, isHeading).map((heading) => {
    const text = oneLine(heading);
    const keys = keysOf({ level: heading.level!, box: heading.box, name: letters(text) });
    const [alike, placed, named] = keys.map((key) => unused.get(key));
    const [found] = [alike, placed, named?.size === 1 ? named : undefined].find((peers) => peers?.size) ?? [];
    for (const key of found ? keysOf(found) : []) unused.get(key)!.delete(found!);
    return { level: heading.level!, text, ref: found?.ref ?? null };
  });
}
