import { keepApp } from '../system/app-keeper';

keepApp();
