import { Failure } from '../../../system/errors';
import { suggestion } from '../../../commands/registry';

const sided = (names: string[]): string[] => names.flatMap((name) => [name, `${name}Left`, `${name}Right`]);
const series = (prefix: string, suffixes: Iterable<string | number>): string[] =>
  [...suffixes].map((suffix) => prefix + suffix);

/** The named keys of Playwright's US layout. */
const KEY_NAMES = [
  ...`Enter Tab Escape Space Backspace Delete Insert Home End PageUp PageDown CapsLock NumLock ScrollLock Pause
    PrintScreen ContextMenu AltGraph ControlOrMeta Backquote Minus Equal Backslash BracketLeft BracketRight Semicolon
    Quote Comma Period Slash AudioVolumeMute AudioVolumeDown AudioVolumeUp MediaTrackNext MediaTrackPrevious
    MediaPlayPause`.split(/\s+/),
  ...sided(['Shift', 'Control', 'Alt', 'Meta']),
  ...series('Arrow', ['Left', 'Right', 'Up', 'Down']),
  ...series('F', [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]),
  ...series('Key', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'),
  ...series('Digit', '0123456789'),
  ...series('Numpad', [...'0123456789', 'Add', 'Subtract', 'Multiply', 'Divide', 'Decimal', 'Enter']),
];

const COMMON_NAMES: Record<string, string> = {
  ctrl: 'Control',
  cmd: 'Meta',
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
};

/** Checked before any key goes down: Playwright would leave the modifiers of a bad chord held. */
export function checkKey(key: string, chords: boolean): void {
  if (chords && /^\P{C}$/u.test(key)) return;
  for (const part of chords ? key.split(/(?<=[^+])\+/) : [key]) {
    if (/^[ -~]$/.test(part) || KEY_NAMES.includes(part)) continue;
    const meant =
      COMMON_NAMES[part.toLowerCase()] ?? KEY_NAMES.find((name) => name.toLowerCase() === part.toLowerCase());
    const hint = meant ? ` Did you mean ${meant}?` : suggestion(part, KEY_NAMES);
    throw new Failure('usage', `${JSON.stringify(part)} is not a key.${hint} To type text, use fill.`);
  }
}
