import { formatTime, type Attempt } from '../results';
import type { StepResult } from '../run';
import { addressOf, figure, type View } from './html-view';
import { markup, type Markup } from './markup';

const indented = (depth: number): Markup | false => depth > 0 && markup` style="--depth:${depth}"`;

/** The `run` lines that this step is the first of. Reports of earlier releases know only that the file has changed. */
function headings(step: StepResult, before: StepResult | undefined, file: string): Markup[] {
  const [via, earlier] = [step.via ?? [], before?.via ?? []];
  if (via.length + earlier.length === 0 && step.file !== (before?.file ?? file))
    return [markup`<tr><td><td class="note" colspan="4">${step.file}`];
  const firstNew = via.findIndex((call, at) => call.file !== earlier[at]?.file || call.line !== earlier[at].line);
  return via.flatMap(({ line, command }, depth) =>
    firstNew >= 0 && depth >= firstNew
      ? markup`<tr class="run"${indented(depth)}><td class="line">${line}<td colspan="4"><code>${command}</code>`
      : [],
  );
}

const captionOf = ({ file, line }: StepResult): string => `After ${file}:${line}`;

/** The steps, and beside them the picture of the chosen one. At first that is the one at which the evidence was taken. */
export function stepList({ steps, evidence }: Attempt, file: string, view: View): Markup | false {
  const longestMs = steps.reduce((longest, step) => Math.max(longest, step.durationMs), 1);
  const pictured = steps.filter(({ picture }) => picture);
  const chosen = pictured.find(({ picture }) => picture === evidence?.screenshot?.path) ?? pictured.at(-1);
  const rows = steps.map((step, at) => {
    const { line, command, ok, durationMs, notes, picture, via = [] } = step;
    const address = picture && addressOf(picture, view);
    const thumbnail =
      address && markup`<a href="${address}"><img loading="lazy" src="${address}" alt="${captionOf(step)}"></a>`;
    return markup`${headings(step, steps[at - 1], file)}<tr class="${ok ? 'ok' : 'bad'}${step === chosen && ' chosen'}"${indented(via.length)}><td class="line">${line}<td><code>${command}</code>${notes.map((note) => markup`<div class="note">${note}</div>`)}<td class="bar"><i style="width:${Math.ceil((100 * durationMs) / longestMs)}%"></i><td class="time">${formatTime(durationMs)}${chosen && markup`<td class="thumbnail">${thumbnail}`}\n`;
  });
  const table = markup`<div><div class="caption">Steps</div><table>${rows}</table></div>`;
  if (!chosen) return rows.length > 0 && table;
  return markup`<div class="steps">${figure(captionOf(chosen), chosen.picture!, view)}${table}</div>`;
}

/** Runs in the report's page, so it uses nothing outside itself. Without it, a step's thumbnail is a link. */
export function showStepPictures(): void {
  const choose = (row: Element | null | undefined): void => {
    const small = row?.querySelector('img');
    if (!row || !small) return;
    const steps = row.closest('.steps')!;
    const large = steps.querySelector<HTMLImageElement>('figure img')!;
    steps.querySelector('.chosen')!.classList.remove('chosen');
    row.classList.add('chosen');
    steps.querySelector('figcaption')!.textContent = large.alt = small.alt;
    large.closest('a')!.href = large.src = small.src;
  };
  const rowOf = ({ target }: Event): Element | null => (target as Element).closest('.steps tr');
  document.addEventListener('focusin', (event) => choose(rowOf(event)));
  document.addEventListener('click', (event) => {
    const link = rowOf(event)?.querySelector('a');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    choose(rowOf(event));
    // Taking the focus would drop a text that is being selected.
    if (getSelection()?.isCollapsed !== false) link.focus({ preventScroll: true });
  });
  document.addEventListener('keydown', (event) => {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const links = [...(rowOf(event)?.closest('table')!.querySelectorAll('a') ?? [])];
    if (!way || links.length === 0) return;
    event.preventDefault();
    links[links.indexOf(event.target as HTMLAnchorElement) + way]?.focus();
  });
}
