/** It sees into open shadow roots and frames of the same origin. */
export function focusedPassword(): string | undefined {
  let field = document.activeElement;
  for (
    let inner = field;
    inner;
    inner = (inner.shadowRoot ?? (inner as HTMLIFrameElement).contentDocument)?.activeElement ?? null
  )
    field = inner;
  return field?.matches('input[type=password]') ? (field as HTMLInputElement).value : undefined;
}
