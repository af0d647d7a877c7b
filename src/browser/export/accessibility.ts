import type { Support } from './writer';

export const VIOLATIONS: Support = {
  top: `async function violations(page, root, excluded, options) {
  // axe needs timers that run while Playwright's clock is paused.
  const source = \`{ const { setTimeout, clearTimeout } = window.__pwClock?.builtins ?? window; \${axe.source} }\`;
  for (const frame of page.frames()) await frame.evaluate(source);
  const exclude = (await Promise.all(excluded.map((each) => each.elementHandles()))).flat();
  return root.evaluate(
    async (element, { exclude, options }) =>
      (await Reflect.get(window, 'axe').run({ include: [element], exclude }, options)).violations,
    { exclude, options },
  );
}`,
};
