import { isLike, measureDelay, type Reaction, STEP_SEC, stopAgainAtPoint } from '../replay/proof.js';
import type { CallPlan } from './call-plan.js';
import type { RememberedTry } from './cell.js';
import type { Explorer } from './explorer.js';
import { believe, type Try } from './judge.js';
import { measureRest, type ReplyShape } from './reply.js';

/** One failing moment, and how it fared each time that it was played. */
export interface Case {
  readonly shown: Try;
  readonly tries: number;
  readonly failed: number;
}

/** An agent that fails one time in three is seen to fail again 19 times in 20. */
const MAX_REPEATS = 8;
const SURE_FAILURES = 3;

/** The plan of a try, with its probe alone. The first seeds are those of a replay's first takes. */
export const planAlone = ({ plan, probe }: Pick<Try, 'plan' | 'probe'>, seed = 0): CallPlan => ({
  ...plan,
  leadIn: plan.leadIn.filter((turn) => turn <= probe.turn),
  probes: [probe],
  seed,
});

/** Whether only other calls showed that the agent stopped for the sound. */
export const restsOnProof = ({ needsProof }: Try): boolean => needsProof !== undefined;

/** A stop with no clear counts if it is like one that has been borne out. */
export function judgeLike(known: Try, tried: Try): Try {
  const { reaction, needsProof, probe } = tried;
  const isAlike = needsProof && restsOnProof(known) && isLike(reaction as Reaction, [known.reaction as Reaction]);
  return isAlike && probe.expect === 'hold' ? believe(tried) : tried;
}

/** How likely it is to fail the next time. */
const measureSureness = ({ failed, tries }: Case): number => (failed + 1) / (tries + 2);

const pickSurest = (cases: readonly Case[]): Case =>
  cases.reduce((best, next) => (measureSureness(next) > measureSureness(best) ? next : best));

/**
 * Plays failures of one cause alone, the simplest first, to find one that fails again and again. A cell at the edge of a
 * bug fails only by chance, and would make a poor contract. It gives none if no try that failed still has its call.
 */
export async function repeat(explorer: Explorer, failed: readonly Try[]): Promise<Case | undefined> {
  const { board } = explorer;
  const cases = [...new Set(failed.map(({ probe }) => board.find(probe)))].map((cell): Case => {
    const own = failed.filter(({ probe }) => board.find(probe) === cell);
    return { shown: { ...(own.find(({ call }) => call) ?? (own[0] as Try)) }, tries: 1, failed: 1 };
  });
  for (let repeats = 0; repeats < MAX_REPEATS && pickSurest(cases).failed < SURE_FAILURES; repeats++) {
    const surest = pickSurest(cases);
    const played = await explorer.tryAlone(planAlone(surest.shown, surest.tries - 1), 'confirm');
    if (!played) break;
    const again = judgeLike(surest.shown, played);
    board.record(again);
    const hasFailed = again.outcome.status === 'fail';
    const counts = { tries: surest.tries + 1, failed: surest.failed + Number(hasFailed) };
    cases[cases.indexOf(surest)] = { shown: hasFailed ? again : surest.shown, ...counts };
  }
  const heard = cases.filter(({ shown }) => shown.call);
  return heard.length > 0 ? pickSurest(heard) : undefined;
}

/** The holds at which the agent fell silent with no clear, well before any reply of that turn has been heard to end. */
export function listSilentStops({ board, survey }: Explorer): RememberedTry[] {
  return board.entries.filter((stop) => {
    const { needsProof, probe } = stop;
    return (
      needsProof && probe.expect === 'hold' && survey.replies[probe.turn]?.every((reply) => goesOnPast(reply, stop))
    );
  });
}

/** Whether a reply that is left alone goes on well past the point at which the agent fell silent in that try. */
export const goesOnPast = (reply: ReplyShape, { reaction, afterSec = 0 }: Try): boolean =>
  measureRest(reply, afterSec) >= measureDelay(reaction as Reaction) + STEP_SEC;

/** Places the calls that a replay would, to learn whether such a stop was for the caller's sound. */
export async function bearOut(explorer: Explorer, stop: RememberedTry): Promise<void> {
  const [{ board }, { probe }] = [explorer, stop];
  const { stretch = 0, afterSec: ownSec = 0 } = probe.point ?? {};
  const repeats: Try[] = [];
  const proof = await stopAgainAtPoint(stop.reaction as Reaction, ownSec, async (afterSec) => {
    const moved = afterSec === ownSec ? probe : { ...probe, point: { stretch, afterSec } };
    const tried = await explorer.tryAlone(planAlone({ ...stop, probe: moved }), 'confirm');
    if (tried && moved === probe) repeats.push(tried);
    return tried?.reaction;
  });
  for (const tried of repeats) board.record(proof ? believe(tried) : tried);
  for (const other of listSilentStops(explorer))
    if (proof && (other === stop || isLike(other.reaction as Reaction, proof))) Object.assign(other, believe(other));
}
