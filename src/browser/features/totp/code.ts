import { TOTP, URI } from 'otpauth';
import { LIMITS } from '../../../protocol/limits';

/** Gives `undefined` for what is neither Base32 nor the URL of a code that goes by time. Sites show Base32 in groups. */
export function generatorOf(secret: string): TOTP | undefined {
  try {
    const given = secret.trim();
    const generator = /^otpauth:/i.test(given) ? URI.parse(given) : new TOTP({ secret: given.replace(/[\s-]/g, '') });
    const isUsable = generator instanceof TOTP && generator.secret.bytes.length > 0;
    return isUsable && generator.period * 1000 > LIMITS.codeLifeMs ? generator : undefined;
  } catch {
    // The library's message would quote a part of the secret.
    return undefined;
  }
}

/** How long it is until a code begins that has enough life left. */
export function waitForCode(generator: TOTP, timestamp: number): number {
  const left = generator.remaining({ timestamp });
  return left < LIMITS.codeLifeMs ? left : 0;
}
