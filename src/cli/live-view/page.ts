import { createHash } from 'node:crypto';
import { Markup, markup } from '../../flows/reports/markup';
import { display } from './viewer/display';
import { forwardKeys } from './viewer/keys';
import { forwardPointer } from './viewer/pointer';
import { startViewer } from './viewer/start';
import style from './viewer/viewer.css';

/** The functions of `viewer/` run in the person's browser, so each uses nothing but its arguments. */
const script = `(${String(startViewer)})(${[display, forwardKeys, forwardPointer].join(', ')});`;

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

export const CONTENT_POLICY = [
  "default-src 'none'",
  `script-src ${hashOf(script)}`,
  `style-src ${hashOf(style.replaceAll('\r\n', '\n'))}`,
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

export function viewerPage(session: string): string {
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>${session} · browsecli</title>
<style>${new Markup(style)}</style>
<header>
  <button data-go="back" aria-label="Back" title="Back">←</button>
  <button data-go="forward" aria-label="Forward" title="Forward">→</button>
  <button data-go="reload" aria-label="Reload" title="Reload">↻</button>
  <input id="url" aria-label="Address of the page" readonly>
  <select id="tabs" aria-label="Tab"></select>
  <button id="keyboard">Keyboard</button>
</header>
<div id="dialog" role="alertdialog" aria-labelledby="message" hidden>
  <p id="message"></p>
  <input id="answer" aria-label="Answer" autocomplete="off">
  <button id="accept">OK</button>
  <button id="dismiss">Cancel</button>
</div>
<main>
  <textarea id="keys" aria-label="Keys for the page; Shift+Escape leaves"
    autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" autofocus></textarea>
  <canvas id="screen" role="img" aria-label="The page" hidden></canvas>
</main>
<footer><span id="status" role="status">Connecting…</span> <span>Session ${session}</span></footer>
<script>${new Markup(script)}</script>
</html>`.source;
}
