/** Runs in the report's page, so it uses nothing outside itself. The choice is kept in the address, to be passed on. */
export function filterTests(): void {
  const form = document.querySelector('form')!;
  const tests = [...document.querySelectorAll<HTMLElement>('.flow')];
  const texts: string[] = [];
  const textOf = (at: number): string =>
    (texts[at] ??= [...tests[at]!.querySelectorAll('.name, .tag, .why, td code, .failure, .log')]
      .map((part) => part.textContent)
      .join('\n')
      .toLowerCase());
  const apply = (): URLSearchParams => {
    const fields = [...new FormData(form)] as [string, string][];
    const choice = new URLSearchParams(fields.filter(([, value]) => value));
    const [status, tag] = [choice.get('status'), choice.get('tag')];
    const words = choice.get('text')?.toLowerCase().match(/\S+/g) ?? [];
    tests.forEach((test, at) => {
      test.hidden = !(
        (!status || test.classList.contains(status)) &&
        (!tag || [...test.querySelectorAll('summary .tag')].some(({ textContent }) => textContent === tag)) &&
        words.every((word) => textOf(at).includes(word))
      );
    });
    const shown = tests.filter(({ hidden }) => !hidden).length;
    document.querySelector('#shown')!.textContent =
      shown === tests.length ? '' : shown === 0 ? 'No test matches.' : `${shown} of ${tests.length} shown`;
    return choice;
  };
  const restore = (): void => {
    const choice = new URLSearchParams(location.hash.slice(1));
    for (const name of ['status', 'tag', 'text']) {
      const field = form.elements.namedItem(name) as HTMLInputElement | null;
      if (field) field.value = choice.get(name) ?? '';
    }
    apply();
  };
  form.addEventListener('input', () => history.replaceState(null, '', `#${apply()}`));
  form.addEventListener('submit', (event) => event.preventDefault());
  addEventListener('hashchange', restore);
  form.hidden = false;
  restore();
}
