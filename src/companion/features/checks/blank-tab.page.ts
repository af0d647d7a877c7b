export function isEmptyDocument(): boolean {
  return !document.title && !document.body?.hasChildNodes();
}
