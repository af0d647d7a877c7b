import type { Answer, Choice, Question } from '../../../protocol/live-view';
import type { Parts } from './parts';

/** Gives the function that shows what the page asks. What a page wrote is only ever set as text. */
export function askPerson({ screen, keys, byId, send, sendFile }: Parts): (question: Question | undefined) => void {
  /** Keys that follow each other more closely are still meant for the page. */
  const TYPING_PAUSE_MS = 1000;
  const MOST_ROWS = 12;
  const [box, message, accept] = [byId('dialog'), byId('message'), byId('accept')];
  const choices = byId<HTMLSelectElement>('choices');
  const [username, field] = [byId<HTMLInputElement>('username'), byId<HTMLInputElement>('answer')];
  let open: Question | undefined;
  let typedAt = -Infinity;
  let clicked: { x: number; y: number } | undefined;
  let focusing: ReturnType<typeof setTimeout> | undefined;
  /** Text has been typed at a question that takes none, so an Enter would only be the end of that text. */
  let isTypingOn = false;

  function reply(answer: Omit<Answer, 'id'>): void {
    if (!open) return;
    send({ type: 'answer', id: open.id, ...answer });
    // At once, so that the next keys go to the page.
    keys.focus({ preventScroll: true });
  }

  function submit(): void {
    const text = open?.kind === 'list' ? choices.value : field.value;
    if (open?.kind === 'list' && !text) return;
    reply({ accept: true, text, username: username.value });
  }

  async function giveFiles(id: number): Promise<void> {
    const given = [...field.files!];
    // Two files may have the same name.
    const files = given.map((file, at) => file.webkitRelativePath || `${at}/${file.name}`);
    for (const [at, file] of given.entries()) {
      message.textContent = `Sending ${file.name}…`;
      const refusal = await sendFile(id, files[at]!, file);
      if (open?.id !== id) return;
      if (!refusal) continue;
      message.textContent = refusal;
      return void (field.value = '');
    }
    if (files.length > 0) reply({ accept: true, files });
  }

  function takeFocusAfterTyping(): void {
    clearTimeout(focusing);
    const left = typedAt + TYPING_PAUSE_MS - performance.now();
    if (left > 0) return void (focusing = setTimeout(takeFocusAfterTyping, left));
    // Never the OK button, which a space would press.
    const first = [choices, username, field].find(({ hidden }) => !hidden) ?? box;
    if (!open || box.contains(document.activeElement)) return;
    first.focus({ preventScroll: true });
    if (first === field) field.select();
  }

  function listChoices(list: Choice[]): void {
    choices.replaceChildren();
    let parent: HTMLSelectElement | HTMLOptGroupElement = choices;
    for (const [at, { index, label, group, disabled, selected }] of list.entries()) {
      if (group !== list[at - 1]?.group)
        parent =
          group === undefined
            ? choices
            : choices.appendChild(Object.assign(document.createElement('optgroup'), { label: group }));
      parent.append(Object.assign(new Option(label, String(index), false, selected), { disabled }));
    }
    choices.size = Math.max(2, Math.min(MOST_ROWS, choices.querySelectorAll('*').length));
    choices.selectedOptions[0]?.scrollIntoView({ block: 'nearest' });
  }

  /** Sets up the fields, and gives the words above them. */
  function prepare(question: Question): string {
    const show = (label: string, properties: Partial<HTMLInputElement>): void =>
      void Object.assign(field, { hidden: false, ariaLabel: label, ...properties });
    switch (question.kind) {
      case 'list':
        choices.hidden = false;
        listChoices(question.choices);
        return 'Choose an option';
      case 'picker': {
        const { type, min, max, step, value } = question;
        show('Value', { type, min, max, step, value });
        return 'Choose a value';
      }
      case 'files':
        show('File', {
          type: 'file',
          accept: question.accept,
          multiple: question.multiple,
          webkitdirectory: question.folder,
        });
        return `The page asks for ${question.folder ? 'a folder' : question.multiple ? 'files' : 'a file'}.`;
      case 'login':
        username.hidden = false;
        show('Password', { type: 'password', placeholder: 'Password' });
        return `${question.origin} ${question.refused ? 'refused that login, and asks again' : 'asks for a login'}.${question.realm && `\nIt says: ${question.realm}`}`;
      case 'beforeunload':
        return 'Leave this page?';
      default:
        if (question.kind === 'prompt') show('Answer', { value: question.value });
        return `The page says: ${question.message}`;
    }
  }

  /** A list opens where it was clicked, as far as it fits. Anything else is at the top. */
  function place(at: typeof clicked): void {
    box.classList.toggle('placed', at !== undefined);
    const within = (wanted: number, most: number): string => `${Math.max(0, Math.min(wanted, most))}px`;
    const room = box.parentElement!.getBoundingClientRect();
    box.style.left = box.style.top = at ? '0' : '';
    if (!at) return;
    box.style.left = within(at.x - room.left - 24, room.width - box.offsetWidth);
    box.style.top = within(at.y - room.top + 16, room.height - box.offsetHeight);
  }

  accept.onclick = submit;
  byId('dismiss').onclick = () => reply({ accept: false });
  choices.onclick = ({ target }) => void ((target as Element).matches('option:enabled') && submit());
  // A phone shows the list in a sheet of its own, and clicks no option.
  choices.onchange = () => void (matchMedia('(pointer: coarse)').matches && submit());
  field.onchange = () => void (open?.kind === 'files' && giveFiles(open.id));
  box.onkeydown = (event) => {
    const { key, target, repeat, isComposing } = event;
    if (isComposing || repeat) return;
    if (key === 'Escape') return reply({ accept: false });
    isTypingOn ||= target === box && key.length === 1;
    if (key !== 'Enter' || target instanceof HTMLButtonElement || open?.kind === 'files') return;
    event.preventDefault();
    if (target === username && !field.value) field.focus();
    else if (target !== box || !isTypingOn) submit();
  };
  keys.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape') return void (typedAt = performance.now());
    if (!open || event.shiftKey || event.repeat) return;
    event.stopImmediatePropagation();
    reply({ accept: false });
  });
  keys.addEventListener('input', () => (typedAt = performance.now()));
  screen.addEventListener('mousedown', ({ clientX: x, clientY: y }) => {
    [clicked, typedAt] = [{ x, y }, -Infinity];
    if (open?.kind === 'files') reply({ accept: false });
  });

  return (question) => {
    if (question?.id === open?.id) return;
    if (box.contains(document.activeElement)) keys.focus({ preventScroll: true });
    clearTimeout(focusing);
    [open, isTypingOn, box.hidden] = [question, false, !question];
    for (const input of [username, field]) Object.assign(input, { type: 'text', value: '', hidden: true });
    [field.placeholder, choices.hidden] = ['', true];
    if (!question) return;
    message.textContent = prepare(question);
    const { kind } = question;
    accept.hidden = kind === 'files' || kind === 'list';
    byId('dismiss').hidden = kind === 'alert';
    place((kind === 'list' || kind === 'picker') && typedAt < 0 ? clicked : undefined);
    takeFocusAfterTyping();
  };
}
