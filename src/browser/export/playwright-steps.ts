import { basename } from 'node:path';
import type { Writer } from './writer';
import { textTest } from '../../syntax/text-test';
import { asPageFunction, asProgram } from '../../syntax/script';
import { escapeRegExp, urlPattern } from '../../syntax/url-pattern';

type Args = Record<string, never>;
type Translation = (args: Args, write: Writer) => string;

const onElement =
  (method: string): Translation =>
  (args, write) =>
    `await ${write.locator(args.target)}.${method}(${write.options()});`;
const onKeyboard =
  (method: string): Translation =>
  (args, write) =>
    `await page.keyboard.${method}(${write.value(args.key)});`;
const onMouse =
  (method: string): Translation =>
  (args, write) =>
    `await page.mouse.${method}(${write.value({ button: args.button })});`;
const arriving = (args: Args, call: string): string =>
  args.anyStatus ? `await ${call};` : `expect((await ${call})?.status() ?? 200).toBeLessThan(400);`;
const not = (args: Args): string => (args.not ? '.not' : '');

const clicking =
  (double: boolean): Translation =>
  (args, write) =>
    `await ${write.locator(args.target)}.${double || args.doubleClick ? 'dblclick' : 'click'}(${write.options({ button: args.button, modifiers: args.modifiers })});`;

const state =
  (matcher: string, options = {}): Translation =>
  (args, write) =>
    `await expect(${write.locator(args.target)})${not(args)}.${matcher}(${write.options(options)});`;

function content(matcher: string, rendered: boolean): Translation {
  return (args, write) => {
    const { text, mode } = textTest(args as never, rendered);
    const ofText = matcher === 'toHaveText';
    const wanted =
      mode === 'equals' || (mode === 'contains' && ofText)
        ? write.value(text)
        : `new RegExp(${write.value(mode === 'regex' ? text : escapeRegExp(text))})`;
    const given = `${args.name ? `${write.value(args.name)}, ` : ''}${wanted}${write.options(ofText ? { useInnerText: true } : {}, ', ')}`;
    return `await expect(${args.target ? write.locator(args.target) : 'page'})${not(args)}.${ofText && mode === 'contains' ? 'toContainText' : matcher}(${given});`;
  };
}

const script = (source: string, write: Writer, target?: string): string =>
  `${target ? write.locator(target) : "page.locator(':root')"}.evaluate((${asProgram(source).isCalled ? 'element, source) => globalThis.eval(source)(element)' : '_, source) => globalThis.eval(source)'}, ${write.value(asProgram(source).source)})`;

const storage = ['localStorage', 'sessionStorage'].flatMap((area): [string, Translation][] => [
  [
    `${area.toLowerCase()}-set`,
    (args, write) =>
      `await page.evaluate(([key, value]) => ${area}.setItem(key, value), [${write.value(args.key)}, ${write.value(args.value)}]);`,
  ],
  [
    `${area.toLowerCase()}-delete`,
    (args, write) => `await page.evaluate((key) => ${area}.removeItem(key), ${write.value(args.key)});`,
  ],
  [`${area.toLowerCase()}-clear`, () => `await page.evaluate(() => ${area}.clear());`],
]);

/** Each command as statements of a Playwright test. */
export const TRANSLATIONS: Record<string, Translation> = {
  ...Object.fromEntries(storage),
  navigate: (args, write) => arriving(args, `page.goto(${write.value(args.url)}${write.options({}, ', ')})`),
  back: (args) => arriving(args, 'page.goBack()'),
  forward: (args) => arriving(args, 'page.goForward()'),
  reload: (args) => arriving(args, 'page.reload()'),
  wait: (args) => `await page.waitForTimeout(${args.duration});`,
  'wait-for'({ text, textGone, time }, write) {
    if (!text && !textGone) return `await page.waitForTimeout(${time! * 1000});`;
    return `await expect(page.getByText(${write.value(text ?? textGone)}).filter({ visible: true }))${text ? '.not' : ''}.toHaveCount(0${write.options({}, ', ')});`;
  },
  click: clicking(false),
  dblclick: clicking(true),
  hover: onElement('hover'),
  focus: onElement('focus'),
  check: onElement('check'),
  uncheck: onElement('uncheck'),
  fill(args, write) {
    const [field, text] = [write.locator(args.target), write.value(args.text)];
    const typing = args.slowly
      ? `await ${field}.clear();\nawait ${field}.pressSequentially(${text});`
      : `await ${field}.fill(${text}${write.options({}, ', ')});`;
    return args.submit ? `${typing}\nawait page.keyboard.press('Enter');` : typing;
  },
  select: (args, write) => `await ${write.locator(args.target)}.selectOption(${write.value(args.values)});`,
  drag: (args, write) => `await ${write.locator(args.startTarget)}.dragTo(${write.locator(args.endTarget)});`,
  scroll: (args) => `await page.mouse.wheel(${args.deltaX ?? 0}, ${args.deltaY ?? 0});`,
  press: onKeyboard('press'),
  keydown: onKeyboard('down'),
  keyup: onKeyboard('up'),
  'mouse-move-xy': (args) => `await page.mouse.move(${args.x}, ${args.y});`,
  'mouse-click-xy': ({ x, y, button, clickCount, delay }, write) =>
    `await page.mouse.click(${x}, ${y}, ${write.value({ button, clickCount, delay })});`,
  'mouse-down': onMouse('down'),
  'mouse-up': onMouse('up'),
  resize: (args) => `await page.setViewportSize({ width: ${args.width}, height: ${args.height} });`,
  upload(args, write) {
    const [element, files] = [write.locator(args.target), `[${(args.paths! as string[]).map(write.path).join(', ')}]`];
    return `if (await ${element}.evaluate((element) => element.matches('input[type=file]'))) await ${element}.setInputFiles(${files});
else await (await Promise.all([page.waitForEvent('filechooser'), ${element}.click()]))[0].setFiles(${files});`;
  },
  download: (args, write) =>
    `await (await Promise.all([page.waitForEvent('download'), ${write.locator(args.target)}.click()]))[0].${args.filename ? `saveAs(${write.path(args.filename)})` : 'path()'};`,
  screenshot: ({ target, filename, fullPage }, write) =>
    `await ${target ? write.locator(target) : 'page'}.screenshot({ path: ${filename ? write.path(filename) : "test.info().outputPath('screenshot.png')"}${fullPage ? ', fullPage: true' : ''} });`,
  pdf: ({ filename }, write) =>
    `await page.pdf({ path: ${filename ? write.path(filename) : "test.info().outputPath('page.pdf')"} });`,
  eval: (args, write) => `await ${script(args.function!, write, args.target)};`,
  'run-code': (args, write) => `await globalThis.eval(${write.value(asPageFunction(args.code!))})(page);`,
  'tabs new': (args, write) =>
    `page = await context.newPage();${args.url ? `\n${arriving(args, `page.goto(${write.value(args.url)})`)}` : ''}`,
  'tabs select': ({ index }) =>
    `await expect.poll(() => context.pages().length).toBeGreaterThan(${index});\npage = context.pages()[${index}];`,
  'tabs close': ({ index }) => `{
  const at = context.pages().indexOf(page);
  await context.pages()[${index ?? 'at'}].close();
  if (page.isClosed()) page = context.pages()[at] ?? context.pages().at(-1) ?? (await context.newPage());
}`,
  'state load': (args, write) => `await context.setStorageState(${write.path(args.filename)});`,
  'cookie-set': ({ domain, path = '/', ...cookie }, write) =>
    `await context.addCookies([{ ...${write.value({ ...cookie, path })}, domain: ${domain ? write.value(domain) : 'new URL(page.url()).hostname'} }]);`,
  'cookie-delete': (args, write) => `await context.clearCookies(${write.value({ name: args.name })});`,
  'cookie-clear': () => 'await context.clearCookies();',
  route({ pattern, status, body, contentType }, write) {
    if (status === undefined && body === undefined) return '';
    return `await context.route(${write.value(pattern)}, (route) => route.fulfill(${write.value({ status, body, contentType })}));`;
  },
  unroute: ({ pattern }, write) =>
    pattern ? `await context.unroute(${write.value(pattern)});` : 'await context.unrouteAll();',
  'expect visible': state('toBeVisible'),
  'expect hidden': state('toBeHidden'),
  'expect enabled': state('toBeEnabled'),
  'expect disabled': state('toBeDisabled'),
  'expect checked': state('toBeChecked'),
  'expect unchecked': state('toBeChecked', { checked: false }),
  'expect text': content('toHaveText', true),
  'expect value': content('toHaveValue', false),
  'expect attr': content('toHaveAttribute', false),
  'expect url': content('toHaveURL', true),
  'expect title': content('toHaveTitle', true),
  'expect count': (args, write) =>
    `await expect(${write.locator(args.target)})${not(args)}.toHaveCount(${args.count}${write.options({}, ', ')});`,
  'expect js': (args, write) =>
    `await expect.poll(() => ${script(args.expression!, write)}${write.options({}, ', ')})${not(args)}.toBeTruthy();`,
  'expect response'(args, write) {
    const status = write.value(String(args.status ?? '').replace(/x+$/i, ''));
    const test = `new RegExp(${write.value(urlPattern(args.glob!).source)}).test(each.url()) && String(each.status()).startsWith(${status})`;
    return `await expect.poll(() => responses.some((each) => ${test})${write.options({}, ', ')}).toBe(${!args.not});`;
  },
  'expect no-errors': (args, write) =>
    `expect(errors${args.clear ? '.splice(0)' : ''}${args.ignore ? `.filter((error) => !${write.value(args.ignore)}.some((source) => new RegExp(source).test(error)))` : ''})${not(args)}.toEqual([]);`,
  'expect screenshot': ({ target, baseline, fullPage, maxDiff, mask = [], ...args }, write) =>
    `await expect(${target ? write.locator(target) : 'page'})${not(args)}.toHaveScreenshot(${write.value(basename(baseline!))}, { ...${write.value({ fullPage, maxDiffPixelRatio: maxDiff })}, mask: [${(mask as string[]).map(write.locator).join(', ')}] });`,
};
