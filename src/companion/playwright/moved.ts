/** For a reach past the API that finds something else than it expects. `name` is that of its file. */
export function playwrightMoved(name: string): Error {
  return new Error(
    `Playwright's internals have changed under browsecli (${name}). Install browsecli again, with the version of @playwright/mcp that it names.`,
  );
}
