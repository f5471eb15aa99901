import type { TraceSpan } from '@hotato/core';
import { inconclusive, type Observation } from '../assertions/check.js';
import { show } from '../assertions/wording.js';
import { isKnownType } from '../evidence/spans.js';
import { readOutcome } from '../tool-results/index.js';
import { citing, type Spans, select } from './spans.js';

/** Words with which an agent's own log or span may stand for a call of a tool, or for its answer. */
const GENERIC =
  /^(tools?|functions?|fn|action|mcp|agent|span|code|name|use|run|exec(ute|ution)?|call(ed)?|invo(ked?|cation)|start(ed)?|end(ed)?|completed?|result|response|output|error|failed|timeout)$/;
const ABOUT_A_TOOL = /^(tool|function)(_?call)?_?(result|response|output|error|failed|timeout)$/i;
const NAMES_FAILURE = /(error|failed|timeout)$/i;

const splitName = (text: string): string[] =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

const isGeneric = (text: string): boolean => splitName(text).every((word) => GENERIC.test(word));

function standsFor({ type, name, payload }: TraceSpan, tool: string): boolean {
  if (isKnownType(type)) return false;
  const [label, wanted] = [type, tool].map((text) => ` ${splitName(text).join(' ')} `) as [string, string];
  if (label.includes(wanted)) return isGeneric(label.replace(wanted, ' '));
  return (
    isGeneric(type) &&
    (name === tool || Object.entries(payload).some(([key, value]) => value === tool && isGeneric(key)))
  );
}

/** Spans that seem to be about a call of the tool, in a form that is not read as one. */
const findUnreadSpans = (spans: Spans, tool: string): Spans => spans.filter((span) => standsFor(span, tool));

/** Those of them that tell of a failure, by their type or by what they hold. With no `tool`, that of any tool. */
export function findUnreadFailures(spans: Spans, tool: string | undefined): Spans {
  const unread =
    tool === undefined ? spans.filter(({ type }) => ABOUT_A_TOOL.test(type)) : findUnreadSpans(spans, tool);
  return unread.filter((span) => NAMES_FAILURE.test(span.type) || readOutcome(span).kind === 'failed');
}

/** Whether two names differ only in case, spaces and punctuation. */
export const isSpeltAlike = (one: string, other: string): boolean =>
  splitName(one).join('') === splitName(other).join('');

/** A stack may add a prefix, such as "functions." or "mcp__shop__". */
const isNamesake = (name: string, tool: string): boolean =>
  [name, name.split(/__|[./:]/).at(-1) ?? ''].some((each) => isSpeltAlike(each, tool));

/** Why a tool that has no call under its name may have been called all the same. */
export function doubtAbsence(spans: Spans, tool: string | undefined): Observation | undefined {
  if (tool === undefined) return undefined;
  const [unread] = findUnreadSpans(spans, tool);
  if (unread)
    return inconclusive(
      `The span ${show(unread.type)} may be a call of ${tool}, but is not marked as one. Give it the type "tool_call" and a "name" or, in OpenTelemetry, the attribute "gen_ai.tool.name".`,
      citing([unread]),
    );
  const namesake = select(spans, {}).find(({ name = '' }) => isNamesake(name, tool));
  return (
    namesake &&
    inconclusive(`The agent called ${show(namesake.name)}. If that is ${tool}, spell it so.`, citing([namesake]))
  );
}

export const doubtUnreadFailure = (unread: Spans, tool = 'a tool'): Observation =>
  inconclusive(
    `The span ${show(unread[0]?.type)} shows that ${tool} may have failed. Record each "result" or "error" on the tool call itself.`,
    citing(unread),
  );
