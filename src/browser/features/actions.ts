import { choices } from './choices/choices';
import { keys } from './keyboard/keys';
import { pointer } from './pointer/pointer';

export { mouse } from './pointer/mouse';

export const clicks = [...pointer, ...choices, ...keys];
