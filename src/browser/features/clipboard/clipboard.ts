import { required, text } from '../../../commands/params';
import { valueOutput } from '../../../protocol/outcome';
import type { Support } from '../../export/writer';
import { action, command, silently } from '../../command-support/define';

const COPY: Support = {
  setUp: `// A page of its own does the copying, so the page under test needs no permission.
const copy = async (text) => {
  const scratch = await browser.newPage();
  await scratch.setContent('<textarea> </textarea>');
  await scratch.locator('textarea').selectText();
  await scratch.evaluate((text) => {
    document.oncopy = (event) => (event.clipboardData?.setData('text/plain', text), false);
  }, text);
  await scratch.keyboard.press('ControlOrMeta+c');
  await scratch.close();
};`,
};

export const clipboard = [
  command({
    name: 'clipboard get',
    group: 'Read',
    summary: "Print the clipboard's text",
    traits: ['reads-once'],
    params: {},
    run: async (scope) => valueOutput(await scope.page('useClipboard', {})),
  }),
  command({
    ...action,
    name: 'clipboard set',
    summary: 'Put text on the clipboard',
    details: '`press ControlOrMeta+v` pastes it. The page gains no permission.',
    need: 'ignores',
    params: { text: required(text('TEXT', 'the text; an empty string empties the clipboard')) },
    playwright: (args, write) => (write.use(COPY), `await copy(${write.value(args.text)});`),
    run(scope, args) {
      args.text = scope.secrets.expand(args.text);
      return silently(scope.page('useClipboard', { text: args.text }));
    },
  }),
];
