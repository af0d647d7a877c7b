export function documentTitle(): string {
  return document.title;
}
