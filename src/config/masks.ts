const MASK = '***';

export const URL_PASSWORD = /^((?:\w+:\/\/)?[^:/@]*:)(?!\/\/)(.*)(?=@)/s;

export function maskHeader(header: string): string {
  return header.replace(/:.*/s, `: ${MASK}`);
}

export function maskCredentials(credentials: string): string {
  return credentials.replace(/:.*/s, `:${MASK}`);
}

export function maskUrl(url: string): string {
  return url.replace(URL_PASSWORD, `$1${MASK}`).replace(/([?&][^=&]+=)[^&]*/g, `$1${MASK}`);
}

/** For a word that may have a URL inside it. */
export function maskUrlsIn(word: string): string {
  return word.replace(/\w+:\/\/[^\s;,]+/g, maskUrl);
}
