import fc from 'fast-check';
import { expect, test } from 'vitest';
import { render } from '../../src/protocol/render';

const plain = { json: false, quiet: false };
const anyText = fc.string({ unit: 'binary-ascii' });

test('no text can drive a terminal, or forge a line of stderr', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const { stdout, stderr } = render({ ok: true, result: text, text, notes: [text] }, plain, {
        stdout: true,
        colour: false,
      });
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\t\n]/u);
      expect(stderr.match(/^\S/gm)).toHaveLength(1);
    }),
  );
});

test('a pipe gets the text as it is', () => {
  fc.assert(
    fc.property(
      anyText,
      (text) =>
        render({ ok: true, result: text, text, notes: [] }, plain, { stdout: false, colour: false }).stdout ===
        `${text}\n`,
    ),
  );
});

test('no failure or note holds a command for a CI runner, and JSON keeps its data', () => {
  const piece = fc.constantFrom(
    '::',
    ':',
    'error',
    '##[',
    '#',
    '##vso[',
    '[',
    '\n',
    '\r',
    ' ',
    '\u00a0',
    '\u200b',
    '\\',
  );
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => {
      const outcome = { ok: false, error: { code: 'check-failed', message: text }, text, notes: [text] };
      const [lines, json] = [plain, { json: true }].map((style) => render(outcome, style, {}));
      for (const printed of [lines.stdout, lines.stderr, json.stdout])
        expect(printed).not.toMatch(/^[\s\u200b]*::|##(vso)?\[/m);
      expect(JSON.parse(json.stdout).error.message).toBe(text);
    }),
  );
});
