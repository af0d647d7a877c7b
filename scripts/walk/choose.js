const NEVER = /log ?out|sign ?out|delete|remove|shut ?down|quit|download|export|upload|import|install|print|skip to/i;
const OUT_OF_REACH = /\[(disabled|on-hover|no-size|covered|scrollable)\]/;
const CONTROL = /^\s*- (?<role>\w+)(?: "(?<name>(?:[^"\\]|\\.)*)")?.*?\[ref=(?<ref>\w+)\]/;
const WORDS = ['te', 'up', 'ada'];

/** Numbers from 0 up to 1 that follow from the seed. The multiplier spreads seeds that are close. */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** The controls of `snapshot --interactive` that the walk may operate. */
export function controlsIn(snapshot, avoid) {
  return snapshot
    .split('\n')
    .filter((line) => CONTROL.test(line) && ![NEVER, OUT_OF_REACH, avoid].some((each) => each?.test(line)))
    .map((line) => {
      const { role, name = '', ref } = CONTROL.exec(line).groups;
      return { line, role, ref, label: `${role} "${name.slice(0, 50)}"` };
    });
}

/** Gives a function that picks the next command. Mostly it takes a control that has just appeared, as a person does. */
export function chooser(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  let known = new Set();
  return (controls) => {
    const fresh = controls.filter(({ label }) => !known.has(label));
    known = new Set(controls.map(({ label }) => label));
    const control = pick(random() < 0.7 && fresh.length > 0 ? fresh : controls);
    if (!control) return undefined;
    const { line, role, ref, label } = control;
    const options = [...(/\[options=(.*)\]/.exec(line)?.[1] ?? '').matchAll(/"([^"\\…]+)"/g)].map(([, text]) => text);
    if (options.length > 0) return { label, args: ['select', ref, pick(options)] };
    const takesText = /^(textbox|searchbox)$/.test(role) && !line.includes('[readonly]');
    return { label, args: takesText ? ['fill', ref, pick(WORDS)] : ['click', ref] };
  };
}
