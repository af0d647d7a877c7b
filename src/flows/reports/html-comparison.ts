import type { ErrorData } from '../../system/errors';
import { addressOf, figure, image, type View } from './html-view';
import { markup, type Markup } from './markup';

/** The baseline over the actual image, at full size. Images with no difference to go to stand side by side. */
export function comparison({ baseline, actual, diff }: NonNullable<ErrorData['images']>, view: View): Markup {
  const named = Object.entries({ Baseline: baseline, Actual: actual, Diff: diff });
  const first = diff && view.differences.get(diff);
  if (!baseline || !first)
    return markup`<div class="images">${named.map(([caption, path]) => path && figure(caption, path, view))}</div>`;
  const [toBaseline, toActual, toDiff] = named.map(
    ([caption, path]) => markup`<a href="${addressOf(path!, view)}">${caption}</a>`,
  );
  return markup`<div class="comparison"><div class="slider">${toBaseline}<input type="range" step="any" aria-label="Where the baseline ends and the actual image begins" hidden>${toActual}</div>
<div class="pane" tabindex="0"><div class="layers" style="width:${first.width}px;height:${first.height}px">
<div>${image(actual, 'Actual', view)}</div><div class="baseline">${image(baseline, 'Baseline', view)}</div><div class="diff">${image(diff, 'Diff', view)}</div>
<i class="first" style="left:${first.x}px;top:${first.y}px"></i></div></div>
<p><label><input type="checkbox">Mark the differences</label> <button hidden>First difference</button> ${toDiff}</p></div>`;
}

/** Runs in the report's page, so it uses nothing outside itself. */
export function slideComparisons(): void {
  for (const box of document.querySelectorAll('.comparison')) {
    const pane = box.querySelector<HTMLElement>('.pane')!;
    const first = box.querySelector<HTMLElement>('.first')!;
    const slider = box.querySelector<HTMLInputElement>('[type=range]')!;
    const button = box.querySelector('button')!;
    // The slider spans the part that is in view, which on a phone is a strip of the image.
    const split = (): void =>
      pane.style.setProperty('--split', `${pane.scrollLeft + (pane.clientWidth * slider.valueAsNumber) / 100}px`);
    const goToFirst = (): void => {
      pane.scrollTo(first.offsetLeft - pane.clientWidth / 2, first.offsetTop - pane.clientHeight / 3);
      slider.valueAsNumber = (100 * (first.offsetLeft - pane.scrollLeft)) / pane.clientWidth;
      split();
    };
    slider.addEventListener('input', split);
    pane.addEventListener('scroll', split);
    button.addEventListener('click', goToFirst);
    slider.hidden = button.hidden = false;
    // A folded test has no size to scroll in.
    const shown = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      shown.disconnect();
      goToFirst();
    });
    shown.observe(box.closest('.body')!);
  }
}
