export { attemptAndShake } from '../shake-test';
