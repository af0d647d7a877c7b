import { swapInLauncher } from '../cli/shell/swap';

swapInLauncher();
