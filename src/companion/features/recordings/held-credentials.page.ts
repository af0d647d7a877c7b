export function heldByPage(): { passwords: string[]; stored: string[] } {
  const passwords = [...document.querySelectorAll<HTMLInputElement>('input[type=password]')].map(({ value }) => value);
  try {
    const stored = [localStorage, sessionStorage].flatMap((each) => [
      JSON.stringify(each),
      ...Object.values<string>(each),
    ]);
    return { passwords, stored };
  } catch {
    return { passwords, stored: [] };
  }
}
