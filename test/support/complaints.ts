import { inProcess } from '@hotato/live';
import { buzz, knowing, referenceAgent, talkingAgent, variedAgent } from '@hotato/live/testing';

const FRAME = 320;

const varied = (habits) => variedAgent({ replies: [[2], [6], [4], [3]], ...habits });
const byWords = () => varied({ stopAfter: () => 0.2, stopsFor: knowing(['stop', 'wait-hold-on']) });

/** Its voice makes a frame of audio in this many frames' time. */
const withVoiceThatTakes = (frames) =>
  inProcess((line) => {
    let [unsent, owed] = [new Int16Array(0), 0];
    const hear = referenceAgent({ greeting: buzz(2), reply: buzz(3) })({ play: (all) => (unsent = all), clear() {} });
    return (frame) => {
      hear(frame);
      owed = unsent.length > 0 ? owed - 1 : 0;
      if (owed > 0 || unsent.length === 0) return;
      line.play(unsent.subarray(0, 10 * FRAME));
      [unsent, owed] = [unsent.subarray(10 * FRAME), 10 * frames];
    };
  });

const hangingUpAfter = (seconds) =>
  inProcess((line) => {
    let hangUpAt = Infinity;
    const play = (samples) => {
      line.play(samples);
      hangUpAt = line.now + seconds;
    };
    const hear = referenceAgent()({ play, clear() {} });
    return (frame) => (line.now < hangUpAt ? hear(frame) : line.hangUp());
  });

const REFUND = { tool: 'issue_refund', seconds: 0.2 };
const DONE = 'Your refund is on its way. Anything else?';
const READ_BACK = 'That is order 4417, which was a blue kettle that we sent you last week.';

async function talking(replies, { order = '4471', result = { ok: true } } = {}) {
  const answer = await talkingAgent({ replies: [['How can I help?'], ...replies] });
  const withTool = (line) => ({
    play: (samples) => line.play(samples),
    clear: () => line.clear(),
    reportToolCall({ name }) {
      const finish = line.reportToolCall({ name, args: { order } });
      return () => finish({ result });
    },
  });
  return inProcess((line) => answer(withTool(line)), { reportsEveryToolCall: true });
}

/** For each heading of the guide to symptoms, an agent without the fault, and agents with it beside what their failure says. */
export const COMPLAINTS = {
  'It talks over people': {
    healthy: () => varied(),
    faulty: [
      [() => varied({ stopAfter: () => Infinity }), /never stopped/],
      [() => inProcess(referenceAgent({ sendsClear: false })), /No "clear" arrived/],
    ],
  },
  'It talks over people, but only sometimes': {
    healthy: () => varied(),
    faulty: [[() => varied({ isDeafNow: ({ reply }) => reply === 2 }), /interruption .* turn 2/]],
  },
  'It ignores me when I say "stop"': { healthy: byWords, faulty: [[() => varied(), /never stopped/]] },
  'It stops when I say "mhm"': {
    healthy: byWords,
    faulty: [[() => varied({ stopAfter: () => 0.1 }), /should have talked through/]],
  },
  'It stops when I cough': {
    healthy: byWords,
    faulty: [[() => varied({ stopAfter: () => 0.1 }), /should have talked through/]],
  },
  'It interrupts itself': {
    healthy: () => varied({ hearsFromDb: -26 }),
    faulty: [
      [() => varied(), /echo-loop/],
      [
        () => varied({ dropsReply: ({ reply }) => reply === 1, stopAfter: () => Infinity, replies: [[], [6]] }),
        /CRITICAL (false-stop|cut-off)/,
      ],
    ],
  },
  'It fails on a noisy or bad line': {
    healthy: () => varied({ hearsFromDb: -60, learnsNoise: true }),
    faulty: [[() => varied({ hearsFromDb: -30 }), /said nothing for 10 s/]],
  },
  'It cuts me off when I pause': {
    healthy: () => varied({ answerAfter: 1.3 }),
    faulty: [[() => varied({ answerAfter: 0.6 }), /only paused, and the agent cut in/]],
  },
  'It is slow to answer': {
    healthy: () => varied({ answerAfter: 1.3 }),
    faulty: [[() => varied({ replies: [[2], [4], [{ tool: 2 }, 4]] }), /took 2.80 s to answer/]],
  },
  'It goes silent': {
    healthy: () => varied(),
    faulty: [
      [() => varied({ replies: [[2], [6], [], [3]] }), /CRITICAL dead-air/],
      [() => varied({ replies: [[2], [6], [4], []] }), /never spoke again/],
    ],
  },
  'Nobody is there when it picks up': {
    healthy: () => varied(),
    faulty: [[() => varied({ replies: [[{ tool: 4 }, 2], [4]] }), /waited 4.02 s for the agent.s greeting/]],
  },
  'It sounds choppy': {
    healthy: () => withVoiceThatTakes(0.8),
    faulty: [[() => withVoiceThatTakes(1.3), /CRITICAL dropout/]],
  },
  'It hangs up before it has finished': {
    healthy: () => hangingUpAfter(8),
    faulty: [[() => hangingUpAfter(1), /hung up with .* still waiting/]],
  },
  'It says it did something and did not': {
    healthy: () => talking([[REFUND, DONE]]),
    faulty: [
      [() => talking([[DONE]]), /No tool was called/],
      [() => talking([[REFUND, DONE]], { result: { ok: false } }), /issue_refund failed/],
    ],
  },
  'It does a thing twice': {
    healthy: () => talking([[REFUND, DONE], [DONE]]),
    faulty: [
      [
        () =>
          talking([
            [REFUND, DONE],
            [REFUND, DONE],
          ]),
        /called 2 times/,
      ],
    ],
  },
  'It uses the value that I corrected': {
    healthy: () => talking([[READ_BACK], [REFUND, DONE]]),
    faulty: [[() => talking([[READ_BACK], [REFUND, DONE]], { order: '4417' }), /order is "4417", not "4471"/]],
  },
  'It repeats itself or reads out symbols': {
    healthy: () => talking([['We are open from nine to five.'], ['It is next to the station.']]),
    faulty: [
      [() => talking([['We are open from nine to five.'], ['We are open from nine to five.']]), /repetition at/],
      [() => talking([['We open at asterisk asterisk nine.'], ['It is next to the station.']]), /spoken-markup at/],
    ],
  },
};
