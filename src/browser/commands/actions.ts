import { choices } from './choices';
import { keys } from './keys';
import { pointer } from './pointer';

export { mouse } from './mouse';

export const clicks = [...pointer, ...choices, ...keys];
