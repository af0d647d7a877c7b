export interface Styles {
  values: [property: string, value: string][];
  /** Properties that the browser does not have, and the names of those that it has. */
  unknown: string[];
  known: string[];
}

export function computedStyles(element: Element, properties: string[]): Styles {
  const style = getComputedStyle(element);
  const unknown = properties.filter((name) => !name.startsWith('--') && !CSS.supports(name, 'inherit'));
  const known: string[] = [];
  // Unlike the list of computed properties, the keys include the shorthands.
  if (unknown.length > 0) for (const key in style) known.push(key.replace(/[A-Z]/g, '-$&').toLowerCase());
  const valueOf = (name: string): string => {
    const value = style.getPropertyValue(name).trim();
    if (value || name.startsWith('--')) return value;
    // A shorthand has no value when its parts differ, as `border` with one side set. Then the parts are given.
    const parts = document.createElementNS('http://www.w3.org/1999/xhtml', 'div').style;
    parts.setProperty(name, 'inherit');
    const longhands = [...parts].filter((part) => part !== name);
    return longhands.map((part) => `${part}: ${style.getPropertyValue(part)}`).join('; ');
  };
  return {
    values: properties.map((name) => [name, valueOf(name)]),
    unknown,
    known: known.filter((name) => CSS.supports(name, 'inherit')),
  };
}
