export { main } from '../cli/main';
export { allCommands } from '../cli/commands';

/** Loaded late, so that no other command pays for it. */
export const loadDebugger = () => import('../cli/debug/debugger');
