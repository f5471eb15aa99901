import type { Act, Caller } from './caller.js';
import { isShortReply, isToolRunning, PATIENCE } from './patience.js';

/** Stays on for the rest of the last reply. With no words to go by, a short one may be "One moment, please". */
export function* hearTheRest(caller: Caller): Act {
  const { ear, line } = caller;
  for (let guesses = 0; ; ) {
    const leaveSec = Math.min(caller.now + PATIENCE.lastReplySec, caller.leaveSec);
    while (ear.turn && caller.now < leaveSec) yield;
    const last = ear.turns.at(-1);
    if (ear.turn) return;
    if (isToolRunning(line.reportedSpans, caller.now)) {
      yield* caller.linger({ untilSec: caller.now, isGuess: false });
    } else if (
      last &&
      last.start > (caller.asked?.start ?? Infinity) &&
      isShortReply(last) &&
      guesses++ < PATIENCE.guesses
    ) {
      yield* caller.linger({ untilSec: last.end + PATIENCE.shortReplySec, isGuess: true });
    }
    if (!ear.turn) return;
  }
}

/** Hears a reply out, through its stops and the work of its tools. */
export function* hearWholeReply(caller: Caller, isLast: boolean): Act {
  caller.isDone = isLast;
  do {
    yield* caller.listen();
    yield* hearTheRest(caller);
    yield* caller.linger({ untilSec: (caller.ear.turns.at(-1)?.end ?? 0) + PATIENCE.stopSec, isGuess: false });
  } while (caller.ear.turn);
}
