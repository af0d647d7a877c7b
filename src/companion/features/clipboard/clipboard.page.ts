import { Kept } from '../../injected/wire';

/** Readies an empty page for one copy of `text` and one paste. The result tells what was pasted. */
export function prepareClipboardPage(
  text: string | undefined,
): Kept<{ pasted(): { text: string; types: string[] }[] }> {
  const pasted: { text: string; types: string[] }[] = [];
  const field = document.body.appendChild(document.createElement('textarea'));
  // Some browsers copy only while something is selected.
  field.value = ' ';
  field.focus();
  field.select();
  field.oncopy = (event) => (event.clipboardData!.setData('text/plain', text ?? ''), false);
  field.onpaste = ({ clipboardData: data }) => (
    pasted.push({ text: data!.getData('text/plain'), types: [...data!.types] }),
    false
  );
  return new Kept({ pasted: () => pasted });
}
