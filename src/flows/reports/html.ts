import { readFile } from 'node:fs/promises';
import { ignore } from '../../system/errors';
import { formatTime, type Attempt, type FlowResult, type FlowStatus, type Suite } from '../results';
import type { StepResult } from '../run';
import { Markup, markup } from './markup';
import style from './report.css';

const ORDER: FlowStatus[] = ['failed', 'flaky', 'skipped', 'passed'];
const CONSOLE_LINES_SHOWN = 200;

/** Gives the address by which the page links to a file. */
export type Keeper = (path: string | undefined, kind: string) => Promise<string | undefined>;

function stepRow({ line, command, ok, durationMs, notes }: StepResult, longestMs: number): Markup {
  return markup`<tr class="${ok ? 'ok' : 'bad'}"><td class="line">${line}</td>
<td><code>${command}</code>${notes.map((note) => markup`<div class="note">${note}</div>`)}</td>
<td class="bar"><i style="width:${Math.ceil((100 * durationMs) / longestMs)}%"></i></td><td class="time">${formatTime(durationMs)}</td></tr>\n`;
}

function figures(images: Record<string, string | undefined>): Markup[] {
  const shown = Object.entries(images).filter(([, address]) => address);
  const each = shown.map(
    ([caption, address]) =>
      markup`<figure><figcaption>${caption}</figcaption><a href="${address}"><img src="${address}" alt="${caption}"></a></figure>`,
  );
  return shown.length > 0 ? [markup`<div class="images">${each}</div>`] : [];
}

async function failurePanel({ failure, evidence = {} }: Attempt, keep: Keeper): Promise<Markup> {
  const { message, expected, actual, images } = failure!;
  const logged = evidence.console && (await readFile(evidence.console.path, 'utf8').catch(ignore));
  const [trace, snapshot] = [
    await keep(evidence.trace?.path, 'trace'),
    await keep(evidence.snapshot?.path, 'snapshot'),
  ];
  const compared = {
    Baseline: await keep(images?.baseline, 'baseline'),
    Actual: await keep(images?.actual, 'actual'),
    Diff: await keep(images?.diff, 'diff'),
  };
  return markup`<div class="failure"><pre class="message">${expected === undefined ? message : message.slice(0, message.indexOf('\nexpected: '))}</pre>
${expected !== undefined && markup`<dl><dt>Expected</dt><dd><pre>${expected}</pre></dd><dt>Actual</dt><dd><pre>${images ? actual?.split('\n')[0] : actual}</pre></dd></dl>`}</div>
${figures(compared)}
<div class="evidence">${figures({ Screenshot: await keep(evidence.screenshot?.path, 'screenshot') })}<div>
${logged !== undefined && markup`<div class="caption">Console</div><pre class="console" tabindex="0">${logged.split('\n').slice(-CONSOLE_LINES_SHOWN).join('\n') || 'Nothing was logged.'}</pre>`}
${trace && markup`<p><a href="${trace}" download>Trace</a>: open it with <code>npx playwright show-trace</code></p>`}
${snapshot && markup`<p><a href="${snapshot}">Snapshot</a> of the page as a tree</p>`}</div></div>`;
}

async function flowSection({ file, status, durationMs, attempts }: FlowResult, keep: Keeper): Promise<Markup> {
  const parts: Markup[] = [];
  for (const [at, attempt] of attempts.entries()) {
    const longestMs = attempt.steps.reduce((longest, step) => Math.max(longest, step.durationMs), 1);
    parts.push(markup`${attempts.length > 1 && markup`<h2>Attempt ${at + 1}: ${attempt.failure ? 'failed' : 'passed'}</h2>`}
<table>${attempt.steps.map((step) => stepRow(step, longestMs))}</table>${attempt.failure && (await failurePanel(attempt, keep))}`);
  }
  return markup`<details class="flow ${status}"${status === 'failed' && new Markup(' open')}><summary><span class="badge ${status}">${status}</span>
<span class="name">${file}</span><span class="time">${formatTime(durationMs)}</span></summary>
<div class="body">${parts.length > 0 ? parts : 'The run ended before this flow did.'}</div></details>\n`;
}

/** The page has no script, and loads nothing but what `keep` gives it. */
export async function toHtmlReport(suite: Suite, keep: Keeper): Promise<string> {
  const sections: Markup[] = [];
  for (const flow of suite.flows.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status)))
    sections.push(await flowSection(flow, keep));
  const counts = ORDER.filter((status) => suite[status] > 0).map(
    (status) => markup`<span class="badge ${status}">${suite[status]} ${status}</span> `,
  );
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>browsecli report</title><link rel="icon" href="data:,"><style>${new Markup(style)}</style></head>
<body><header><h1>browsecli report</h1><p id="summary">${counts}<span class="time">in ${formatTime(suite.durationMs)}, ${new Date().toISOString().slice(0, 16).replace('T', ' ')} UTC</span></p></header>
<main>${sections}</main></body></html>\n`.source;
}
