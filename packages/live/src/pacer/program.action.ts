import { join } from 'node:path';

/** The Action's build puts it beside the bundle. */
export const PACER_PROGRAM: string = join(__dirname, 'pacer.js');
