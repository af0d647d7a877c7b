/** Runs in the report's page, so it uses nothing outside itself. The choice is kept in the address, to be passed on. */
export function filterTests(): void {
  const form = document.querySelector('form')!;
  const sections = [...document.querySelectorAll<HTMLElement>('.flow')];
  const tests = sections.filter(({ classList }) => !classList.contains('hook'));
  const texts: string[] = [];
  const textOf = (at: number): string =>
    (texts[at] ??= [...sections[at]!.querySelectorAll('.name, .tag, .why, td code, .failure, .log')]
      .map((part) => part.textContent)
      .join('\n')
      .toLowerCase());
  const apply = (remarks: string[] = []): URLSearchParams => {
    const fields = [...new FormData(form)] as [string, string][];
    const choice = new URLSearchParams(fields.filter(([, value]) => value));
    const [status, tag] = [choice.get('status'), choice.get('tag')];
    const words = choice.get('text')?.toLowerCase().match(/\S+/g) ?? [];
    const isFiltered = Boolean(status ?? tag ?? words[0]);
    sections.forEach((section, at) => {
      section.hidden = !(
        // A setup or a teardown is no test, but one that failed is what a filter is often looking for.
        !(isFiltered && section.matches('.hook:not(.failed)')) &&
        (!status || section.classList.contains(status)) &&
        (!tag || [...section.querySelectorAll('summary .tag')].some(({ textContent }) => textContent === tag)) &&
        words.every((word) => textOf(at).includes(word))
      );
    });
    const shown = tests.filter(({ hidden }) => !hidden).length;
    const count = shown === 0 ? 'No test matches.' : `${shown} of ${tests.length} shown`;
    document.querySelector('#shown')!.textContent = [...remarks, ...(isFiltered ? [count] : [])].join(' ');
    return choice;
  };
  const restore = (): void => {
    const remarks: string[] = [];
    form.reset();
    for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
      const choices = { status: '[name=status]', tag: 'option' }[name];
      const isKnown = (selector: string): boolean =>
        [...form.querySelectorAll<HTMLInputElement>(selector)].some((each) => each.value === value);
      if (!['status', 'tag', 'text'].includes(name)) remarks.push(`There is no filter "${name}".`);
      else if (!value) continue;
      else if (choices && !isKnown(choices)) remarks.push(`No test has the ${name} "${value}", so that filter is off.`);
      else (form.elements.namedItem(name) as HTMLInputElement).value = value;
    }
    apply(remarks);
  };
  form.addEventListener('input', () => history.replaceState(null, '', `#${apply()}`));
  form.addEventListener('submit', (event) => event.preventDefault());
  addEventListener('hashchange', restore);
  form.hidden = false;
  restore();
}
