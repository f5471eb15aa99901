import type { SettingValue } from '@hotato/core';
import type { CallSite, Expression, Member } from './outline.js';
import { nameCallee, type ParsedSource } from './parse.js';

/** `why` completes a sentence about the setting. */
type Unknown = { readonly state: 'unknown'; readonly why: string };

export type Found =
  | { readonly state: 'set'; readonly value: SettingValue | null; readonly line: number }
  | { readonly state: 'unset' }
  | Unknown;

/** Calls that give back what they are given. */
const PLAIN_MAKERS = ['dict', 'freeze', 'TurnHandlingOptions', 'InterruptionOptions', 'EndpointingOptions'];
const MAX_NAMES_FOLLOWED = 10;
const UNSET: Found = { state: 'unset' };

export const unknown = (why: string): Unknown => ({ state: 'unknown', why });

/** What a name stands for, if it can stand for nothing else. */
export function resolve(source: ParsedSource, expression: Expression, followed = 0): Expression | Unknown {
  if (expression.kind !== 'name') return expression;
  const { name, at } = expression;
  const because = (cause: string): Unknown => unknown(`comes from ${name} on line ${source.findLine(at)}, ${cause}`);
  const visible = source.bindings.filter((each) => each.name === name && each.scope.from <= at && at <= each.scope.to);
  const innermost = visible.reduce((from, { scope }) => Math.max(from, scope.from), 0);
  const [binding, another] = visible.filter(({ scope }) => scope.from === innermost);
  const again = another ?? source.reassignments.find((each) => each.name === name);
  if (again) return because(`which is set again on line ${source.findLine(again.at)}`);
  if (!binding?.value || followed >= MAX_NAMES_FOLLOWED) return because('which is not a constant of this file');

  const value = resolve(source, binding.value(), followed + 1);
  if ('state' in value || (value.kind !== 'object' && value.kind !== 'call')) return value;
  const { from, to } = binding.scope;
  const other = source.uses.find((use) => use.name === name && use.at !== at && from <= use.at && use.at <= to);
  return other ? because(`which line ${source.findLine(other.at)} also uses, and may change`) : value;
}

/** The literal that an expression holds under a path of keys. */
export function lookUp(source: ParsedSource, expression: Expression, keys: readonly string[]): Found {
  const value = resolve(source, expression);
  if ('state' in value) return value;
  const [key, ...rest] = keys;
  const line = source.findLine(value.at);
  if (value.kind === 'absent') return UNSET;
  if (value.kind === 'conditional') return unknown(`depends on a condition on line ${line}`);
  if (value.kind === 'literal' && key === undefined) return { state: 'set', value: value.value, line };
  if (value.kind === 'call' && PLAIN_MAKERS.includes(nameCallee(source, value)))
    return lookUp(source, value.options(), keys);
  if (value.kind !== 'object' || key === undefined) return unknown(`is computed on line ${line}`);
  const member = findMember(source, value.members, key);
  if (!member) return UNSET;
  return 'state' in member ? member : lookUp(source, member, rest);
}

export function findMember(
  source: ParsedSource,
  members: readonly Member[],
  key: string,
): Expression | Unknown | undefined {
  const last = members.findLast((member) => member.key === key || member.key === undefined);
  if (!last) return undefined;
  const line = source.findLine(last.value.at);
  if (last.key === undefined) return unknown(`may be set by what is spread or passed on line ${line}`);
  const first = members.find((member) => member.key === key) ?? last;
  return first === last ? last.value : unknown(`is set twice, on lines ${source.findLine(first.value.at)} and ${line}`);
}

/** Whether a call names an option outright, whatever its value. */
export function namesOption(source: ParsedSource, call: CallSite, key: string): boolean {
  const options = resolve(source, call.options());
  return 'members' in options && options.members.some((member) => member.key === key);
}

/** A setting is known only where every call that could set it agrees, and none of them may be skipped. */
export function reconcile<T extends { readonly call: CallSite; readonly found: Found }>(
  source: ParsedSource,
  sites: readonly [T, ...T[]],
): T {
  const site = sites.find(({ found }) => found.state !== 'unset') ?? sites[0];
  const { call, found } = site;
  if (found.state !== 'set') return site;
  const findCallLine = ({ at }: CallSite): number => source.findLine(at);
  const other = sites.find((each) => each.found.state !== 'set' || each.found.value !== found.value);
  if (other)
    return { ...site, found: unknown(`differs between lines ${findCallLine(call)} and ${findCallLine(other.call)}`) };
  if (sites.some((each) => !each.call.isConditional)) return site;
  return { ...site, found: unknown(`is set only under a condition, on line ${findCallLine(call)}`) };
}
