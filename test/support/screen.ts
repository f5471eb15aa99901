import { sep } from 'node:path';

/** All that a command shows a user, for a snapshot. What differs from one run or system to the next is made the same. */
export const screen = ({ status, stdout, stderr }) =>
  `${stdout}${stderr.replace(/^(?=.)/gm, '[stderr] ')}[exit ${status}]`
    .replaceAll(sep, '/')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, '<time>');
