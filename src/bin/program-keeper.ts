import { keepProgram } from '../system/program-keeper';

keepProgram();
