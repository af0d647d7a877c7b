import { bodySecrets, headerSecrets } from './credentials';
import { isCredential, isDistinctive, isLoginCookie, urlPasswords, type Named } from './secret-names';
import { Secrets } from './secrets';

/** A header as a logger writes it: bare, in JSON, or as a language prints a map. */
const HEADER = /(?<![a-z])((?:set-)?cookie|authorization)["']?\s*(?::|=>?)\s*\[?\s*["']?([^"'\r\n]+)/gi;
/** The value is only looked at, as it may begin the next pair. */
const PAIR = /(?<![\w./-])([\w.-]{2,60})["']?( *(?::|=>?) *| )(?=["']?([\w.~+/%=-]{8,8000})(?![\w:(]))/g;

/** Unlike a word, a name in code or a number. */
function isOpaque(value: string): boolean {
  return /\d/.test(value) && /[a-z]/i.test(value) && isDistinctive(value);
}

function secretsInLog(text: string): Named[] {
  const headers = [...text.matchAll(HEADER)].flatMap(([, name, value]) =>
    headerSecrets({ name: name!, value: /cookie/i.test(name!) ? value! : /^(\w+ )?[\w.~+/=-]*/.exec(value!)![0] }),
  );
  const pairs = [...text.matchAll(PAIR)].flatMap(([, name, between, value]): Named[] => {
    const isNamed = isCredential(name!, value!) || isLoginCookie(name!);
    return isNamed && isOpaque(value!) && (between !== ' ' || value!.length >= 16) ? [[name!, value!]] : [];
  });
  return [...bodySecrets(text), ...urlPasswords(text), ...headers, ...pairs];
}

/** Hides what a log itself shows to be a credential, though no session has seen it. */
export function hideInLog(text: string): string {
  return new Secrets().addAll(secretsInLog(text)).redact(text);
}
