import { isRecord, wholeNumberBetween } from '@hotato/base';
import type { Context } from 'hono';
import { isDay } from '../days.js';
import { HttpRefusal } from './refusal.js';
import type { Visit } from './view.js';

const refuse = (name: string, wanted: string): HttpRefusal =>
  new HttpRefusal(400, `"${name}" in the address must be ${wanted}. Correct it, or leave it out.`);

export function readChoice<Choice extends string>(
  { query }: Pick<Visit, 'query'>,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const given = query[name] as Choice | undefined;
  if (given === undefined || choices.includes(given)) return given;
  throw refuse(name, `one of ${choices.join(', ')}`);
}

export function readWholeNumber(
  { query }: Visit,
  name: string,
  { min, max }: { readonly min: number; readonly max: number },
): number | undefined {
  const [given, { accepts, wanted }] = [query[name], wholeNumberBetween(min, max)];
  if (given === undefined) return undefined;
  if (/^-?\d+$/.test(given) && accepts(Number(given))) return Number(given);
  throw refuse(name, wanted);
}

export function readDay({ query }: Visit, name: string): string | undefined {
  const given = query[name];
  if (given === undefined || isDay(given)) return given;
  throw refuse(name, 'a day, such as 2025-03-31');
}

/** The fields of a form, or of a JSON object. */
export async function readBody({ req }: Context): Promise<Readonly<Record<string, unknown>>> {
  const isForm = /^application\/x-www-form-urlencoded|^multipart\//i.test(req.header('content-type') ?? '');
  const body: unknown = await (isForm ? req.parseBody() : req.json()).catch(() => undefined);
  if (isRecord(body)) return body;
  throw new HttpRefusal(400, 'The body of the request cannot be read. Send a JSON object, or a form.');
}

/** Where a form asks to go afterwards. Anything but a path of this server gives the first page. */
export const toOwnPath = (given: unknown): string =>
  typeof given === 'string' && /^\/(?![/\\])[!-~]*$/.test(given) ? given : '/';
