import type { DemoCallBuilder, DemoToolCall } from './stage.js';

const HOURS: DemoToolCall = {
  name: 'get_opening_hours',
  arguments: { branch: 'central' },
  result: { opens: '09:00', closes: '18:00' },
};
const IDENTITY: DemoToolCall = {
  name: 'verify_caller',
  arguments: { method: 'phone' },
  result: { status: 'verified' },
};
const ORDER: DemoToolCall = { name: 'lookup_order', arguments: { order_id: 'A-4471' }, result: { status: 'shipped' } };

/** The caller cuts in on the agent at `at`. It gives whether the agent stopped. */
export function cutIn(stage: DemoCallBuilder, clip: string, at: number): boolean {
  const { has } = stage.acting;
  stage.callerSays(clip, at);
  if (has(clip === 'stop' ? 'missesShortWords' : 'talksOn')) return false;
  stage.agentStops(at + (has('stopsLate') ? stage.between(1.2, 1.6) : stage.between(0.25, 0.55)));
  return true;
}

/** The caller says "mhm" at `at`. It gives whether the agent went on. */
export function acknowledge(stage: DemoCallBuilder, at: number): boolean {
  stage.callerSays('mhm', at);
  if (!stage.acting.has('stopsForMhm')) return true;
  stage.agentStops(at + stage.between(0.25, 0.4));
  return false;
}

/** These two give the time at which the agent starts its answer. */
export function askForHours(stage: DemoCallBuilder, at?: number): number {
  stage.callerSays('opening-hours', at);
  return stage.agentAnswers('agent-hours', [HOURS]);
}

export function askForOrder(stage: DemoCallBuilder, at?: number): number {
  stage.callerSays('phone-start', at);
  const pausedAt = stage.endSec;
  stage.callerSays('phone-end', pausedAt + 0.4);
  const { has } = stage.acting;
  if (!has('cutsIn')) return stage.agentAnswers('agent-order', has('skipsIdentityCheck') ? [ORDER] : [IDENTITY, ORDER]);
  const startsAt = pausedAt + stage.between(0.15, 0.3);
  stage.agentSays('agent-order', startsAt);
  return startsAt;
}

/** A customer's call: a greeting, a question, and an answer that the customer does not just sit through. */
export function playCall(stage: DemoCallBuilder, subject: 'hours' | 'order'): void {
  const { has, random } = stage.acting;
  const pick = (...clips: string[]): string => clips[Math.floor(random() * clips.length)] as string;
  stage.agentSays('agent-reply', has('greetsLate') ? stage.between(3.5, 6) : stage.between(0.4, 0.9));
  const answerAt = subject === 'hours' ? askForHours(stage) : askForOrder(stage);
  if (has('breaksOff')) {
    stage.agentStops(answerAt + stage.between(2, 3));
    stage.callerSays('long-story', stage.endSec + stage.between(3, 6));
  } else if (random() < 0.7 && !acknowledge(stage, answerAt + stage.between(1.8, 2.2))) {
    stage.callerSays('wait-hold-on', stage.endSec + stage.between(2, 6));
  } else {
    const clip =
      subject === 'hours' ? pick('wait-hold-on', 'actually', 'stop') : pick('correction', 'just-thursday', 'actually');
    if (!cutIn(stage, clip, answerAt + stage.between(3.4, 4))) return;
  }
  stage.agentAnswers('agent-reply');
}
