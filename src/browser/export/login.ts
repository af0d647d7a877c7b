import type { Support, Writer } from './writer';

const LOAD_LOGIN: Support[] = [
  { top: "import { readFile } from 'node:fs/promises';" },
  {
    top: `// Playwright passes over a file's sessionStorage. Each tab gets it once, so that a logout lasts.
async function loadLogin(context, path = '') {
  const { cookies = [], origins = [] } = JSON.parse(await readFile(path, 'utf8'));
  await context.setStorageState({ cookies, origins: origins.map((each) => ({ localStorage: [], ...each })) });
  const fill = ({ origin, sessionStorage: items = [] }) => {
    if (self.origin !== origin) return;
    sessionStorage.clear();
    for (const { name, value } of items) sessionStorage.setItem(name, value);
  };
  const originOf = (frame) => (URL.canParse(frame.url()) ? new URL(frame.url()).origin : '');
  const seed = (page) => Promise.all(origins.filter((each) => each.sessionStorage).map(async (saved) => {
    const shown = page.frames().find((frame) => originOf(frame) === saved.origin);
    if (shown) return shown.evaluate(fill, saved);
    // The origin's next document can come before the script is taken away.
    const isFirst = '!(self === top ? self.navigation?.activation?.from : location.ancestorOrigins?.contains(self.origin))';
    const script = await page.addInitScript('if (' + isFirst + ') (' + fill + ')(' + JSON.stringify(saved) + ')');
    page.on('framenavigated', (frame) => originOf(frame) === saved.origin && script.dispose().catch(() => {}));
  }));
  for (const frame of context.pages().flatMap((page) => page.frames()))
    await frame.evaluate(fill, { origin: originOf(frame) }).catch(() => {});
  await Promise.all(context.pages().map(seed));
  context.off('page', seeders.get(context) ?? seed).on('page', seeders.set(context, (page) => seed(page).catch(() => {})).get(context));
}
const seeders = new WeakMap();`,
  },
];

export function loadingLogin(file: string, write: Writer): string {
  LOAD_LOGIN.forEach(write.use);
  return `await loadLogin(page.context(), ${write.path(file)});`;
}
