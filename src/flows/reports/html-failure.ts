import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileResult } from '../../protocol/outcome';
import type { Attempt } from '../results';
import type { FlowFailure, Place } from '../run';
import { excerpt, failuresOf, sceneParts, splitMessage } from './explain';
import { comparison } from './html-comparison';
import { addressOf, figure, type View } from './html-view';
import { markup, type Markup } from './markup';

const [LOG_LINES_SHOWN, LOG_CHARACTERS_SHOWN] = [200, 20_000];

function sourceLine(place: Place, depth: number): Markup {
  const [before, cause, after] = excerpt(place);
  return markup`<div class="source"><span class="line">${depth > 0 && 'run from '}${place.file}:${place.line}</span>
<code>${before}${depth > 0 ? cause : markup`<mark>${cause}</mark>`}${after}</code></div>`;
}

function failureBox(failure: FlowFailure, view: View): Markup {
  const { error, soft, at, scene } = failure;
  const { expected, actual, images } = error;
  const [first, rest] = splitMessage(failure);
  const compared = expected === undefined ? -1 : rest.findIndex((line) => line.startsWith('expected: '));
  const details = (compared < 0 ? rest : rest.slice(0, compared)).join('\n');
  return markup`<div class="failure"><div><pre class="message">${soft && markup`<span class="tag">soft</span> `}${first}</pre>${at.map(sourceLine)}
${details && markup`<pre>${details}</pre>`}
${compared >= 0 && markup`<dl><dt>Expected</dt><dd><pre>${expected}</pre></dd><dt>Actual</dt><dd><pre>${images ? actual?.split('\n')[0] : actual}</pre></dd></dl>`}
${sceneParts(failure).map(([caption, lines]) => markup`<div class="scene"><div class="caption">${caption}</div><pre>${lines.join('\n')}</pre></div>`)}</div>
${scene?.screenshot && !images && figure('The page at this line', scene.screenshot, view)}</div>${images && comparison(images, view)}`;
}

function logBox(caption: string, kind: string, file: FileResult | undefined, view: View): Markup | undefined {
  if (!file) return undefined;
  let whole: string;
  try {
    whole = readFileSync(join(view.folder ?? '', file.path), 'utf8').trimEnd();
  } catch {
    return markup`<div class="caption">${caption}: the file is gone</div>`;
  }
  const end = whole.slice(-LOG_CHARACTERS_SHOWN).split('\n').slice(-LOG_LINES_SHOWN).join('\n');
  return markup`<div class="caption">${caption}${end !== whole && markup`: only the end of <a href="${addressOf(file.path, view)}">the whole log</a>`}</div>
<pre class="log ${kind}" tabindex="0">${end || 'Nothing was logged.'}</pre>`;
}

export function failureBoxes(attempt: Attempt, view: View): Markup[] {
  return failuresOf(attempt).map((failure) => failureBox(failure, view));
}

export function evidencePanel(attempt: Attempt, view: View): Markup {
  const { screenshot, requests, console: logged, trace, snapshot } = attempt.evidence ?? {};
  const isShown = attempt.steps.some(({ picture }) => picture === screenshot?.path);
  return markup`<div class="evidence">${screenshot && !isShown && figure('Screenshot', screenshot.path, view)}<div>
${logBox('Failed requests', 'requests', requests, view)}${logBox('Console', 'console', logged, view)}
${trace && markup`<p><a href="${addressOf(trace.path, view)}" download>Trace</a>: open it with <code>npx playwright show-trace</code></p>`}
${snapshot && markup`<p><a href="${addressOf(snapshot.path, view)}">Snapshot</a> of the page as a tree</p>`}</div></div>`;
}
