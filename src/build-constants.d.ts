// Set by scripts/build.js.
declare const BUILD_HASH: string;
declare const PACKAGE_ROOT: string;
declare const FAST_COMMANDS: string[];
/** The bundle of `companion/injected/entry.ts`, as a function that takes `QUESTION` and gives the exports. */
declare const PAGE_CODE: string;
/** The same for `companion/injected/page-script/install.ts`. */
declare const PAGE_SCRIPT: string;
/** In those two bundles: the name of the events by which they talk to each other, which a page cannot guess. */
declare const QUESTION: string;

declare module '*.sh' {
  const text: string;
  export default text;
}
declare module '*.md' {
  const text: string;
  export default text;
}
declare module '*.css' {
  const text: string;
  export default text;
}
