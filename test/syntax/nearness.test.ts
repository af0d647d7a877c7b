import { expect, test } from 'vitest';
import { distanceFrom } from '../../src/syntax/nearness';

test.each([
  ['payButton', 'pay-button'],
  ['Resume', 'Résumé'],
  ['submit-button', 'submit-btn'],
  ['button-save', 'save-button'],
  ['Save changes', 'Save'],
  ['Cancel order', 'Cancel last order'],
  ['Yes, delete it', 'Delete it'],
  ['Добавть', 'Добавить'],
])('%s is near to %s', (typed, found) => expect(distanceFrom(typed)(found)).toBeLessThan(Infinity));

test.each([
  ['Log in', 'Log out'],
  ['Enable', 'Disable'],
  ['Next', 'Text'],
  ['Delete account', 'Account'],
  ['pay', 'pad'],
  ['Delete account', 'Create account'],
  ['Page 1 of 3', 'Step 2 of 3'],
  ['81', '82'],
  ['×', '+'],
])('%s is not near to %s', (typed, found) => expect(distanceFrom(typed)(found)).toBe(Infinity));
