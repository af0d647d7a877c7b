import type { News, ViewState } from '../../../protocol/live-view';
import type { Parts } from './parts';

/** Wires the bar, and gives the function that draws news. What a page wrote is only ever set as text. */
export function display({ screen, keys, byId, send }: Parts): (news: News) => Promise<void> {
  const tabs = byId<HTMLSelectElement>('tabs');
  const drawn = new Map<string, string | undefined>();

  for (const button of document.querySelectorAll<HTMLElement>('[data-go]'))
    button.onclick = () => send({ type: 'go', where: button.dataset.go as 'back' | 'forward' | 'reload' });
  tabs.onchange = () => send({ type: 'tab', id: Number(tabs.value) });
  byId('keyboard').onclick = () => keys.focus();

  /** Drawing a part anew would close an open list, or lose a selection. */
  function changed(part: string, value: unknown): boolean {
    const before = drawn.get(part);
    return before !== drawn.set(part, JSON.stringify(value)).get(part);
  }

  function drawState({ tabs: list, shown }: ViewState): void {
    const url = list.find(({ id }) => id === shown)?.url ?? '';
    if (changed('url', url)) byId<HTMLInputElement>('url').value = url;
    if (changed('tabs', [list, shown])) {
      const options = list.map((tab, index) => {
        const label = `${index}${tab.current && list.length > 1 ? ' (current)' : ''}: ${tab.title || tab.url}`;
        return new Option(label, String(tab.id), false, tab.id === shown);
      });
      tabs.replaceChildren(...options);
    }
  }

  return async ({ state, jpeg }) => {
    if (state) drawState(state);
    if (!jpeg) return;
    const bytes = Uint8Array.from(atob(jpeg), (character) => character.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes], { type: 'image/jpeg' }));
    Object.assign(screen, { width: picture.width, height: picture.height, hidden: false });
    screen.getContext('2d')!.drawImage(picture, 0, 0);
    picture.close();
  };
}
