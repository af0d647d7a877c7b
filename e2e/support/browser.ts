import { test } from '@playwright/test';
import { ABILITIES, can, type AbilityName } from '../../src/protocol/abilities';

/** `playwright.firefox.config.ts` sets this. */
export const onFirefox = process.env.E2E_BROWSER === 'firefox';

/** The file that holds the baseline of that name. */
export const baselineFile = (name: string): string => (onFirefox ? name.replace(/\.png$/, '.firefox.png') : name);

/** Marks the running test if the product has refused it something by name. */
export function noteRefusal(output: string): void {
  const lacked = onFirefox && Object.entries(ABILITIES).find(([, { to }]) => output.includes(`Firefox cannot ${to}`));
  try {
    if (lacked) test.info().annotations.push({ type: 'refused', description: lacked[0] });
  } catch {
    // A session that all tests share is not any one test's.
  }
}

/** For a test that would wait in vain for what Firefox refuses, and so never show the refusal. It counts as refused. */
export function needs(ability: AbilityName): void {
  const lacks = onFirefox && !can('firefox', ability);
  if (lacks) test.info().annotations.push({ type: 'refused', description: ability });
  test.skip(lacks);
}
