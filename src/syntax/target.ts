export function refOf(target: string): string | undefined {
  return /^@?((?:f\d+)?e\d+)$/.exec(target)?.[1];
}

export function isLocatorSyntax(target: string): boolean {
  return /^\s*(?:page\.)?(?:getBy[A-Z]\w*|locator|frameLocator)\(/.test(target);
}
