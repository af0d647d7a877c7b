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
