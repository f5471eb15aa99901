import { HotatoError } from '@hotato/base';

const ID = /^[a-z\d]([\w.-]{0,62}[a-z\d])?$/i;
const LONGEST_NAME = 200;

/** An id goes into paths, addresses and command lines as it is. */
export const isStoreId = (id: string): boolean => ID.test(id);

export function checkStoreId(noun: string, id: string): string {
  if (isStoreId(id)) return id;
  throw new HotatoError(
    'usage_error',
    `The id of ${noun} must be up to 64 letters and digits, which dots, hyphens and underscores may join, such as "support-line".`,
  );
}

/** The name of a person or a release, without the spaces around it. */
export function checkName(noun: string, name: string): string {
  const trimmed = name.trim().normalize();
  if (trimmed !== '' && trimmed.length <= LONGEST_NAME && !/[\p{Cc}\p{Cs}]/u.test(trimmed)) return trimmed;
  throw new HotatoError('usage_error', `The name of ${noun} must be one line of 1 to ${LONGEST_NAME} characters.`);
}
