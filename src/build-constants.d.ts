// Set by scripts/build.js.
declare const BUILD_HASH: string;
declare const PACKAGE_ROOT: string;
declare const FAST_COMMANDS: string[];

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
