import { findValue, isInAnotherUnit } from '../inspect/inspection.js';
import type { Profile } from './profile.js';

const DURATION = 'turnHandling.interruption.minDuration';
const DELAY = 'turnHandling.endpointing.minDelay';
const MAX_DELAY = 'turnHandling.endpointing.maxDelay';
const ENABLED = 'turnHandling.interruption.enabled';

export const livekit: Profile = {
  title: 'LiveKit',
  basis: '@livekit/agents 1.9 and livekit-agents 1.7',
  measures: {
    interrupt_min_words: ['turnHandling.interruption.minWords'],
    interrupt_voice_seconds: [DURATION],
    resume_backoff_seconds: ['turnHandling.interruption.falseInterruptionTimeout'],
    endpointing_wait_seconds: [DELAY],
  },
  varyingDefaults: [DELAY, MAX_DELAY],
  isBackchannelAware(agent) {
    const mode = findValue(agent, 'turnHandling.interruption.mode');
    return mode === undefined
      ? 'The interruption mode is not known. Unless it is set, LiveKit picks one.'
      : mode === 'adaptive';
  },
  explainDeafness: (agent) =>
    findValue(agent, ENABLED) === false
      ? `${agent.readings[ENABLED]?.name} is false, so the agent never stops.`
      : undefined,
  observe: (agent) =>
    [DURATION, DELAY, MAX_DELAY].map((path) => {
      const value = Number(findValue(agent, path));
      const isInSeconds = agent.language === 'javascript' && isInAnotherUnit(value, 'milliseconds');
      return isInSeconds && `${agent.readings[path]?.name} is ${value}, and JavaScript takes it in milliseconds.`;
    }),
};
