// What each part of a slider, a spin button or a date is to hold.
import type { Part, SteppedKind, SteppedState } from './stepped.page';

export const numberIn = (text: string): number | undefined =>
  /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text.trim()) ? Number(text) : undefined;

/** Sums of steps such as 0.1 are not exact. */
export const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 1e-9;

/** Gives a text for each part, or why `text` does not fit. An empty one clears its part. */
export function wantedOf(
  kind: SteppedKind,
  text: string,
  { parts, value }: SteppedState,
): string[] | { refusal: string } {
  if (kind === 'parts') return wantedOfDate(text.trim(), parts);
  const wanted = parts.length > 1 ? text.split(',').map((each) => each.trim()) : [text.trim()];
  if (wanted.length !== parts.length)
    return { refusal: `it has ${parts.length} thumbs, so it takes as many numbers, such as ${value}` };
  for (const [at, { min = -Infinity, max = Infinity, text: shown, takesTyping }] of parts.entries()) {
    const number = numberIn(wanted[at]!);
    const fits =
      number === undefined
        ? takesTyping || (shown !== '' && wanted[at] !== '')
        : parts.length > 1 || (number >= min && number <= max);
    if (!fits)
      return {
        refusal: `it takes a number${min > -Infinity ? ` from ${min}` : ''}${max < Infinity ? ` up to ${max}` : ''}`,
      };
  }
  return wanted;
}

function wantedOfDate(text: string, parts: Part[]): string[] | { refusal: string } {
  if (text === '') return parts.map(() => '');
  const iso = /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)(?:[T ](?<time>.+))?$/.exec(text)?.groups;
  const piecesOf = (of: string): string[] => of.match(/\d+|[^\P{L}年月日년월일]+/gu) ?? [];
  let wanted = piecesOf(text);
  if (iso) {
    if (new Set(parts.flatMap(({ unit }) => unit ?? [])).size < 3)
      return {
        refusal:
          'its parts do not say which is the day and which the month. Give them in the order shown, with / between them',
      };
    const time = piecesOf(iso.time ?? '');
    wanted = [...parts.flatMap(({ unit }) => (unit ? iso[unit]! : (time.shift() ?? []))), ...time];
  }
  if (wanted.length === parts.length) return wanted;
  return {
    refusal: `it has ${parts.length} parts (${parts.map((part) => part.text || part.unit).join(', ')}), and the text has ${wanted.length}`,
  };
}

export function holds({ text, now }: Part, wanted: string, kind: SteppedKind): boolean {
  if (wanted === '') return !/\d/.test(text);
  const number = numberIn(wanted);
  if (number === undefined)
    return text.toLowerCase().replace(/[\s.]/g, '') === wanted.toLowerCase().replace(/[\s.]/g, '');
  // A part of a date may count in another way than it shows, as hours after noon do.
  const held = kind === 'parts' ? (numberIn(text) ?? now) : (now ?? numberIn(text));
  return held !== undefined && isNear(held, number);
}
