import { join } from 'node:path';

/** The Action's bundle sits in action/dist. */
export const PACKAGE_ROOT: string = join(__dirname, '..', '..');
