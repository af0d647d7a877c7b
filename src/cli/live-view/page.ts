import { createHash } from 'node:crypto';
import { Markup, markup } from '../../flows/reports/markup';
import { LIMITS } from '../../protocol/limits';
import { connect } from './viewer/connection';
import { display } from './viewer/display';
import { forwardKeys } from './viewer/keys';
import { forwardPointer } from './viewer/pointer';
import { askPerson } from './viewer/question';
import { startViewer } from './viewer/start';
import style from './viewer/viewer.css';

/** A request for news is answered at least this often, so that a viewer can tell a dead tunnel from a still page. */
export const HEARTBEAT_MS = 10_000;
const patience = JSON.stringify({ silenceMs: 2 * HEARTBEAT_MS, resendMs: LIMITS.resentInputMs });

/** The functions of `viewer/` run in the person's browser, so each uses nothing but its arguments. */
const script = `(${String(startViewer)})(${patience}, ${[connect, display, askPerson, forwardKeys, forwardPointer].join(', ')});`;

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
<main>
  <textarea id="keys" aria-label="Keys for the page; Shift+Escape leaves"
    autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" autofocus></textarea>
  <canvas id="screen" role="img" aria-label="The page" hidden></canvas>
  <div id="dialog" role="alertdialog" aria-labelledby="message" tabindex="-1" hidden>
    <p id="message"></p>
    <select id="choices" aria-label="Choices"></select>
    <input id="username" aria-label="User name" placeholder="User name" autocomplete="off" autocapitalize="off">
    <input id="answer" autocomplete="off">
    <div><button id="accept">OK</button> <button id="dismiss">Cancel</button></div>
  </div>
</main>
<footer><span id="status" role="status">Connecting…</span> <span>Session ${session}</span></footer>
<script>${new Markup(script)}</script>
</html>`.source;
}
