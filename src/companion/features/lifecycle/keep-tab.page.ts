/** Opening a document anew drops its listeners, so that nothing asks, stores or sends as it is left. */
export function dropListeners(): void {
  document.open();
}

export function forgetWindowName(): void {
  window.name = '';
}
