import type * as Debugger from '../cli/debug/debugger';

export { main } from '../cli/main';
export { allCommands } from '../cli/commands';

/** Loaded late, so that no other command pays for it. */
export const loadDebugger = (): Promise<typeof Debugger> => import('../cli/debug/debugger');
