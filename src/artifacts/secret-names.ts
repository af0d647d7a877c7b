/** What names and values look like when they are secrets, for all that nobody has declared one. */

export type Named = [name: string, value: string];

const SECRET_WORD =
  /pass_?(word|wd|phrase|code)|secret|token|credential|authorization|(api|access|private|signing|encryption|license|master)_?key|(^|_)(pass|pwd?|pin|t?otp|jwt|bearer|auth|cookies?|cvv|cvc|csrf|xsrf|session_?(id|key))\d*(_|$)/;
/** PASSWORD_FILE and token_type tell about a secret, and PWD is the shell's folder. */
const ABOUT_A_SECRET =
  /^pwd$|_(url|uri|endpoint|host|domain|port|path|file|dir|sock|type|name|user|username|email|label|hint|placeholder|field|selector|count|length|limit|mode|methods?|provider|scheme|enabled|required|error|message|policy|at|in|ttl|expiry|expires)$|(page|next|continuation)_token$/;
const SETTING_COOKIE = /theme|lang|locale|time_?zone|^tz$|currency|country|region|consent|colou?r|layout|sidebar/i;
const SWITCH = /^(true|false|null|none|undefined|yes|no|on|off|[01]|enabled|disabled|deleted|expired|active|include)$/i;

function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^a-z\d]+/gi, '_')
    .replace(/^_|_$/g, '')
    .toLowerCase();
}

export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words);
}

/** Whether it is unlike the words, sentences, paths and small numbers of which a page is full. */
export function isDistinctive(value: string): boolean {
  if (value.length < 6 || /\s|^(https?:\/)?\/[\w./-]*$|^\[secret:\w+\]$/.test(value) || SWITCH.test(value))
    return false;
  if (/^\p{L}\p{Ll}*$/u.test(value)) return value.length > 12;
  return value.length >= 8 || /\d/.test(value);
}

/** A bare "key" may be one of a keyboard or a table, so its value decides. */
export function isCredential(name: string, value: string): boolean {
  if (value === '' || SWITCH.test(value)) return false;
  if (isSecretName(name)) return true;
  return /(^|_)(key|sid|session|sig|signature)$/.test(wordsOf(name)) && /^(?=.*\d)(?=.*[a-z])\S{16,}$/i.test(value);
}

export function isLoginCookie(name: string): boolean {
  return isSecretName(name) || /sess|sid$/i.test(name);
}

/** Whether a cookie's value is hidden wherever it turns up. `theme=dark` is not, or each "dark" would go. */
export function isSecretCookie(name: string, value: string): boolean {
  return isDistinctive(value) && (isLoginCookie(name) || (value.length >= 8 && !SETTING_COOKIE.test(name)));
}

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The passwords of the URLs in a text. As in a browser, the last @ before the path ends one. */
export function urlPasswords(text: string): Named[] {
  if (!text.includes('@')) return [];
  return [...text.matchAll(/(?::\/\/[^\s/:?#"]*|^(?!mailto:)[\w.%+-]+(?=.*@(?:localhost|[\w.-]+:\d))):([^\s/?#]+)@/g)]
    .flatMap(([, password]) => [decoded(password!), password!])
    .map((password) => ['URL_PASSWORD', password]);
}

/** The secrets among variables. One that nothing `uses` is only hidden if that cannot blank ordinary text. */
export function secretVariables(
  variables: Iterable<[string, string | undefined]>,
  uses: (name: string) => boolean = () => true,
): Named[] {
  return [...variables].flatMap(([name, value = '']): Named[] =>
    isCredential(name, value) && (uses(name) || isDistinctive(value)) ? [[name, value]] : urlPasswords(value),
  );
}
