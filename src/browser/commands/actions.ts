import { keys } from './keys';
import { pointer } from './pointer';

export { mouse } from './mouse';

export const clicks = [...pointer, ...keys];
