import { seconds } from '@hotato/base';
import {
  adviseOn,
  type Call,
  DEAD_AIR_SEC,
  type Incident,
  lengthOf,
  requireRecording,
  type Transcript,
} from '@hotato/core';

/** Only a plain request, at the very end of a line. The test caller waits on far less, since its guess decides nothing. */
const ASKS_TO_WAIT =
  /(^|[.,!] )(please )?((just |give me )?(one|a) (moment|second|sec|minute)|(hold|hang) on|please (hold|wait)|bear with me|let me (check|look))\b[^.?!]{0,80}[.!…]*$/i;
/** After these, the agent has nothing more to say. */
const HANDS_OVER = /\b(transfer\w*|connect\w*|through|forward\w*|colleague|representative|bye|goodbye)\b/i;
/** How far a transcript's times may be from the audio's. */
const SLACK_SEC = 1;

/** Where the agent asks the caller to wait, and never comes back. `known` are the incidents that the audio shows. */
export function findEndlessHold(lines: Transcript, call: Call, known: readonly Incident[]): Incident[] {
  const { speech, knownUntilSec, clockFault } = requireRecording(call);
  const request = lines.findLast(({ role }) => role === 'agent');
  const lastSpoken = speech.agent.spans.at(-1);
  if (clockFault || !lastSpoken || request?.end === undefined) return [];
  const text = request.text.trim();
  if (!ASKS_TO_WAIT.test(text) || HANDS_OVER.test(text) || lastSpoken.end > request.end + SLACK_SEC) return [];

  // The caller may say "okay" first. A line that rings is not silent.
  const lastSounds = [lastSpoken, speech.caller.spans.at(-1), speech.agent.others.at(-1)];
  const span = { start: Math.max(...lastSounds.map((sound) => sound?.end ?? 0)), end: knownUntilSec };
  const sizeSec = lengthOf(span);
  const isTold = known.some(
    ({ kind, span: { end } }) => (kind === 'dead-air' || kind === 'cut-off') && end > lastSpoken.end,
  );
  if (sizeSec < DEAD_AIR_SEC || isTold) return [];
  const detail = `The agent asked the caller to wait, and never spoke again. The last ${seconds(sizeSec)} of the call are silent.`;
  return [
    { kind: 'dead-air', severity: 'warning', span, sizeSec, detail, advice: adviseOn('went-silent', call.stack) },
  ];
}
