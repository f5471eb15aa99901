import { counted, seconds } from '@hotato/base';
import { adviseOn, type Problem } from '../advice/advice.js';
import { type Call, requireRecording } from '../call/call.js';
import { withWaveform } from '../call/excerpts.js';
import { type Span, totalLength } from '../speech/spans.js';
import { findWrongSpeeds } from '../speech/speed.js';
import type { Incident } from './incident.js';

/** One incident for each way in which the agent's audio is garbled, at the first place where it is. */
export function findDistortions(call: Call): Incident[] {
  const { speech, sides, thresholds, wrongSpeeds: found } = requireRecording(call);
  const { agent } = speech;
  const wrongSpeeds = found ?? withWaveform(sides.agent, (waveform) => findWrongSpeeds(speech, waveform, thresholds));
  const toIncident = (spans: readonly Span[], problem: Problem, what: string): Incident[] => {
    const [first] = spans;
    if (!first) return [];
    const sizeSec = totalLength(spans);
    const extent = spans.length > 1 ? `In ${counted(spans.length, 'place')}, for` : 'For';
    return [
      {
        kind: 'distorted',
        severity: 'critical',
        span: { start: first.start, end: first.end },
        sizeSec,
        detail: `${extent} ${seconds(sizeSec)}${spans.length > 1 ? ' in all' : ''}, the agent's ${what}.`,
        advice: adviseOn(problem, call.stack),
      },
    ];
  };
  return [
    ...toIncident(
      agent.others.filter(({ kind }) => kind === 'static'),
      'wrong-encoding',
      'audio is loud static, as audio in the wrong encoding is',
    ),
    ...toIncident(
      wrongSpeeds.filter(({ isFast }) => isFast),
      'wrong-rate',
      'voice is too fast and high for a person, as when it is played at too high a sample rate',
    ),
    ...toIncident(
      wrongSpeeds.filter(({ isFast }) => !isFast),
      'wrong-rate',
      'voice is too slow and deep for a person, as when it is played at too low a sample rate',
    ),
  ];
}
