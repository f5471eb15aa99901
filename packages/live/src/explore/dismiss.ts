import type { Refusal } from '@hotato/core';
import { countUpTo } from './call-plan.js';
import type { Explorer } from './explorer.js';
import { type Try, toInconclusive } from './judge.js';
import { findOwedStretch, type Probe, takesTurn, toLabel } from './probe.js';

/** So many untouched replies must all go on after a silence, before one that does not is blamed on the caller's sound. */
const REPLIES_THAT_GO_ON = 5;

const MAY_HAVE_ENDED: Refusal = {
  reason: 'The agent said no more after the sound, but its reply sometimes ends there when it is left alone.',
  nextStep: 'Ask something for which the agent always calls its tool.',
};

const isUnanswered = ({ outcome }: Try): boolean => outcome.fault === 'slow-response';

/** Silence is no fault where the agent would have been silent anyway. True if the failure was dismissed for that. */
export async function dismissIfSilentAnyway(explorer: Explorer, failure: Try): Promise<boolean> {
  const [{ board }, { turn, sound }] = [explorer, failure.probe];
  if (!isUnanswered(failure)) return false;
  const excuse = await (takesTurn(sound) ? tryAsOrdinaryTurn : tryLeavingAlone)(explorer, failure.probe);
  if (!excuse) return false;
  for (const entry of board.entries.filter(isUnanswered)) {
    if (entry.probe.turn !== turn || takesTurn(entry.probe.sound) !== takesTurn(sound)) continue;
    [entry.outcome, entry.call] = [toInconclusive(excuse), undefined];
    board.find(entry.probe).isClosed = true;
  }
  return true;
}

async function tryAsOrdinaryTurn(explorer: Explorer, { turn, sound }: Probe): Promise<Refusal | undefined> {
  const { kit, survey } = explorer;
  if (turn === survey.hangsUpAfter) return undefined;
  const spot = { turn, position: 'answer', sound, expect: 'respond' } as const;
  const probes = [{ ...spot, label: toLabel(kit, survey, spot) }];
  const control = await explorer.tryAlone({ leadIn: countUpTo(turn), probes, conditions: {}, seed: 0 }, 'confirm');
  if (!control || !isUnanswered(control)) return undefined;
  return {
    reason: 'The agent did not answer these words in time, but it does not when they come after its reply either.',
    nextStep: `Use ${kit.nameOption('clips')} to give it words that it answers, or raise ${kit.nameOption('answerWithin')}.`,
  };
}

/** What was taken for a tool's silence inside the reply may, in other calls, be the reply's end. */
async function tryLeavingAlone(explorer: Explorer, probe: Probe): Promise<Refusal | undefined> {
  const [{ turn }, stretch] = [probe, findOwedStretch(probe) ?? 0];
  if (stretch === 0) return undefined;
  const mayEnd = (): boolean => (explorer.fewestStretches.get(turn) ?? Infinity) <= stretch;
  for (let heard = explorer.survey.replies[turn]?.length ?? 0; heard < REPLIES_THAT_GO_ON && !mayEnd(); heard++) {
    const reply = await explorer.hearAfter(countUpTo(turn), 'confirm');
    if (reply) explorer.learn(turn, reply);
  }
  return mayEnd() ? MAY_HAVE_ENDED : undefined;
}
