import '../companion/playwright/preload';
