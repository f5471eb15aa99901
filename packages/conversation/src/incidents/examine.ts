import { type Call, type Examination, examineCall, requireRecording, worstIncidentFirst } from '@hotato/core';
import { placeOnTheClock } from '../heard/on-the-clock.js';
import { findEndlessHold } from './endless-hold.js';
import { findMarkup } from './markup.js';
import { createMeanings } from './meaning.js';
import { findRepetitions } from './repetition.js';
import { listReplies } from './replies.js';

/** Finds a call's incidents, with the help of the transcript that it has. It never starts recognition. */
export function findIncidents(call: Call): Examination {
  const { speech } = requireRecording(call);
  if (!call.transcript || speech.isOneMix) return examineCall(call);
  const lines = placeOnTheClock(call);
  const examination = examineCall(call, createMeanings(lines, speech.caller.spans));
  const replies = listReplies(lines, speech.agent.spans);
  const incidents = [
    ...examination.incidents,
    ...findEndlessHold(lines, call, examination.incidents),
    ...findRepetitions(replies, call),
    ...findMarkup(replies, call),
  ];
  return { ...examination, incidents: incidents.sort(worstIncidentFirst) };
}
