/** One word of NODE_OPTIONS: only double quotes group, and only inside them does a backslash escape. */
const WORD = /(?:[^ "]|"(?:\\.|[^"\\])*")+/g;
const HOOK = /^"?(?:-r|--require|--import|--loader|--experimental[-_]loader)"?(=|$)/;
/** Under Yarn's Plug'n'Play, no dependency is found without these. */
const YARNS_HOOK = /\.pnp\.(?:c?js|loader\.mjs)"?$/;

/**
 * NODE_OPTIONS for a background process of ours. A module hook is meant for the user's own programs: it may be named
 * relative to a folder that ours does not run in, or print into a pipe that carries our messages.
 */
export function withoutModuleHooks(options = process.env.NODE_OPTIONS ?? ''): string {
  const words: string[] = options.match(WORD) ?? [];
  const kept: string[] = [];
  while (words.length > 0) {
    const hook = HOOK.exec(words[0]!);
    const option = words.splice(0, hook && !hook[1] ? 2 : 1).join(' ');
    if (!hook || YARNS_HOOK.test(option)) kept.push(option);
  }
  return kept.join(' ');
}

/** The environment of a background process of ours. It carries the hooks along for the user's own programs. */
export function envWithoutHooks(): NodeJS.ProcessEnv {
  const { NODE_OPTIONS, ...env } = envWithHooks();
  return { ...env, NODE_OPTIONS: withoutModuleHooks(NODE_OPTIONS), BROWSECLI_NODE_OPTIONS: NODE_OPTIONS };
}

/** The environment as the user gave it, in a background process too. */
export function envWithHooks(): NodeJS.ProcessEnv {
  const { BROWSECLI_NODE_OPTIONS, ...env } = process.env;
  return BROWSECLI_NODE_OPTIONS ? { ...env, NODE_OPTIONS: BROWSECLI_NODE_OPTIONS } : env;
}
