import { formatTime, lastFailure, whySkipped, type FlowResult, type FlowStatus, type Suite } from '../results';
import { slideComparisons } from './html-comparison';
import { evidencePanel, failureBoxes } from './html-failure';
import { filterTests } from './html-filter';
import { showStepPictures, stepList } from './html-steps';
import type { View } from './html-view';
import { Markup, markup } from './markup';
import pictureStyle from './pictures.css';
import style from './report.css';

const ORDER: FlowStatus[] = ['failed', 'flaky', 'skipped', 'passed'];
/** More would bury the list, and slow the page down. */
const MOST_UNFOLDED = 5;

function flowSection(flow: FlowResult, isHook: boolean, view: View): Markup {
  const { file, name, tags, status, durationMs, attempts } = flow;
  const parts = attempts.map(
    (attempt, at) =>
      markup`${attempts.length > 1 && markup`<h2>Attempt ${at + 1}: ${attempt.failure ? 'failed' : 'passed'}</h2>`}${failureBoxes(attempt, view)}${stepList(attempt, file, view)}${attempt.failure && evidencePanel(attempt, view)}`,
  );
  const why = status === 'skipped' ? whySkipped(flow) : lastFailure(flow)?.failure!.message.split('\n')[0];
  return markup`<details class="flow ${status}${isHook && ' hook'}"${view.open && new Markup(' open')}><summary><span class="badge ${status}">${status}</span>
<span class="title"><span class="name">${name}</span>${tags.map((tag) => markup` <span class="tag">${tag}</span>`)}${why && markup`<span class="why">${why}</span>`}</span>
<span class="time">${status !== 'skipped' && formatTime(durationMs)}</span></summary>
<div class="body">${parts.length > 0 ? parts : why}</div></details>\n`;
}

/** Hidden until the script runs, since some CI systems serve reports with scripts off. */
function filters(flows: FlowResult[]): Markup {
  const statuses = ORDER.filter((status) => flows.some((flow) => flow.status === status));
  const tags = [...new Set(flows.flatMap((flow) => flow.tags))].sort();
  return markup`<form role="search" hidden><fieldset aria-label="Status"><label><input type="radio" name="status" value="" checked>all</label>
${statuses.map((status) => markup`<label><input type="radio" name="status" value="${status}">${status}</label>`)}</fieldset>
${tags.length > 0 && markup`<select name="tag" aria-label="Tag"><option value="">All tags${tags.map((tag) => markup`<option value="${tag}">${tag}`)}</select>`}
<input type="search" name="text" aria-label="Search" placeholder="Search names, steps and errors"></form><p id="shown" role="status"></p>`;
}

/** The page loads nothing but the evidence, whose paths are relative to `folder` if there is one. */
export function toHtmlReport(suite: Suite, folder?: string, differences: View['differences'] = new Map()): string {
  const { shard, error, hooks = [] } = suite;
  const [failedHooks, otherHooks] = [true, false].map((failed) =>
    hooks.filter(({ status }) => (status === 'failed') === failed),
  );
  const all = [...failedHooks!, ...suite.flows, ...otherHooks!].sort(
    (a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status),
  );
  const sections = all.map((flow, at) =>
    flowSection(flow, hooks.includes(flow), {
      folder,
      differences,
      open: flow.status === 'failed' && at < MOST_UNFOLDED,
    }),
  );
  const counts = ORDER.filter((status) => suite[status] > 0).map(
    (status) => markup`<span class="badge ${status}">${suite[status]} ${status}</span> `,
  );
  const troubles = [...(error ? [error.message] : failedHooks!.map(({ name }) => `${name} failed.`))];
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>browsecli report</title><link rel="icon" href="data:,"><style>${new Markup(style + pictureStyle)}</style></head>
<body><header><h1>browsecli report${shard && shard.count > 1 && `, shard ${shard.index} of ${shard.count}`}</h1>
<p id="summary">${counts}<span class="time">in ${formatTime(suite.durationMs)}, ${new Date().toISOString().slice(0, 16).replace('T', ' ')} UTC</span></p>
${troubles.map((trouble) => markup`<div class="failure"><pre class="message">${trouble}</pre></div>`)}${filters([...failedHooks!, ...suite.flows])}</header>
<main>${sections}</main><script>${[filterTests, showStepPictures, slideComparisons].map((script) => new Markup(`(${String(script)})();`))}</script></body></html>\n`
    .source;
}
