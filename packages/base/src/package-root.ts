import { join } from 'node:path';

/** This source file and its bundle both sit three folders deep. */
export const PACKAGE_ROOT: string = join(__dirname, '..', '..', '..');
