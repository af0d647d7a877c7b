import { setTimeout } from 'node:timers/promises';
import { text } from '../../../commands/params';
import { valueOutput } from '../../../protocol/outcome';
import { Failure } from '../../../system/errors';
import { command } from '../../command-support/define';
import { fromEnvironment } from '../fill/fill';

export const totp = command({
  name: 'totp',
  group: 'Read',
  summary: 'Print the one-time code for a login with two factors',
  details:
    'The variable holds a Base32 secret or an `otpauth:` URL, and is kept secret. If the current code has less than 3 s left, the command waits for the next. In a flow, `CODE = totp --from-env NAME` keeps the code for a `fill`.',
  example: 'totp --from-env TOTP_SECRET',
  need: 'ignores',
  params: { fromEnv: text('VAR', 'the environment variable that holds the secret') },
  wants: ({ fromEnv }) => ({ env: fromEnv }),
  check({ fromEnv }) {
    // What is no name may be the secret itself, so it is not repeated.
    if (!/^[A-Za-z_]\w*$/.test(fromEnv ?? ''))
      throw new Failure('usage', 'Name the variable that holds the secret, as in `totp --from-env TOTP_SECRET`.');
  },
  async run(scope, { fromEnv }) {
    const { generatorOf, waitForCode } = await import('./code');
    const generator = generatorOf(fromEnvironment(scope, fromEnv!));
    if (!generator)
      throw new Failure('usage', `${fromEnv} holds neither a Base32 secret nor an otpauth://totp/ URL with one.`);
    scope.secrets.add(`${fromEnv}_PART`, generator.secret.base32);
    for (let ms; (ms = waitForCode(generator, Date.now())) > 0;)
      await setTimeout(ms, undefined, { signal: scope.signal });
    return valueOutput(generator.generate());
  },
});
