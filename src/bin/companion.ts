export { initPage as default } from '../companion/main';
