import { Failure } from '../system/errors';

const NAME_OF_A_SECRET = /^([A-Z\d]+_)*(PASS(WORD|WD|PHRASE)?|PWD|SECRET|TOKEN|API_?KEY)(_[A-Z\d]+)*$/;

/** Where secrets are typed by name, a name that is missing must not be typed as a word. */
export function refuseUnknownSecret(typed: string, names: string[]): void {
  if (names.length === 0 || names.includes(typed)) return;
  const near = names.find((name) => name.toUpperCase() === typed);
  if (!near && !NAME_OF_A_SECRET.test(typed)) return;
  const remedy = near
    ? `It has ${near}, and case counts.`
    : `Add a line ${typed}=… to it, and run \`browsecli restart\`.`;
  throw new Failure(
    'usage',
    `The file of --secrets has no secret ${typed}, so nothing was typed. ${remedy} To type the word itself, give it to \`fill --stdin\`.`,
  );
}
