import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FileResult } from '../../protocol/outcome';
import type { Attempt } from '../results';
import type { FlowFailure, Place } from '../run';
import { excerpt, failuresOf, splitMessage } from './explain';
import { markup, type Markup } from './markup';

const [LOG_LINES_SHOWN, LOG_CHARACTERS_SHOWN] = [200, 20_000];

export interface View {
  /** What the evidence's paths are relative to. Without it, they are absolute. */
  folder?: string;
  /** Whether the test is unfolded when the page opens. The images of the others load when they are. */
  open: boolean;
}

function addressOf(path: string, { folder }: View): string {
  return folder === undefined ? pathToFileURL(path).href : path;
}

function figures(images: Record<string, string | undefined>, view: View): Markup | false {
  const each = Object.entries(images).flatMap(([caption, path]) => {
    if (!path) return [];
    const address = addressOf(path, view);
    return markup`<figure><figcaption>${caption}</figcaption><a href="${address}"><img loading="${view.open ? 'eager' : 'lazy'}" src="${address}" alt="${caption}"></a></figure>`;
  });
  return each.length > 0 && markup`<div class="images">${each}</div>`;
}

function sourceLine(place: Place, depth: number): Markup {
  const [before, cause, after] = excerpt(place);
  return markup`<div class="source"><span class="line">${depth > 0 && 'run from '}${place.file}:${place.line}</span>
<code>${before}${depth > 0 ? cause : markup`<mark>${cause}</mark>`}${after}</code></div>`;
}

function failureBox(failure: FlowFailure, view: View): Markup {
  const { error, soft, at } = failure;
  const { expected, actual, images } = error;
  const [first, rest] = splitMessage(failure);
  const comparison = expected === undefined ? -1 : rest.findIndex((line) => line.startsWith('expected: '));
  const details = (comparison < 0 ? rest : rest.slice(0, comparison)).join('\n');
  return markup`<div class="failure"><pre class="message">${soft && markup`<span class="tag">soft</span> `}${first}</pre>${at.map(sourceLine)}
${details && markup`<pre>${details}</pre>`}
${comparison >= 0 && markup`<dl><dt>Expected</dt><dd><pre>${expected}</pre></dd><dt>Actual</dt><dd><pre>${images ? actual?.split('\n')[0] : actual}</pre></dd></dl>`}</div>
${figures({ Baseline: images?.baseline, Actual: images?.actual, Diff: images?.diff }, view)}`;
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

export function failurePanel(attempt: Attempt, view: View): Markup {
  const { screenshot, requests, console: logged, trace, snapshot } = attempt.evidence ?? {};
  return markup`${failuresOf(attempt).map((failure) => failureBox(failure, view))}
<div class="evidence">${figures({ Screenshot: screenshot?.path }, view)}<div>
${logBox('Failed requests', 'requests', requests, view)}${logBox('Console', 'console', logged, view)}
${trace && markup`<p><a href="${addressOf(trace.path, view)}" download>Trace</a>: open it with <code>npx playwright show-trace</code></p>`}
${snapshot && markup`<p><a href="${addressOf(snapshot.path, view)}">Snapshot</a> of the page as a tree</p>`}</div></div>`;
}
