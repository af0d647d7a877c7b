import { serve } from '../daemon/main';

void serve();
