import { counted } from '@hotato/base';
import type { AssertionKind, CardInputJson, SavedAssertions } from '@hotato/schema';
import { html, type Markup } from '../../html/markup.js';
import type { Badge } from '../../html/page.js';
import { BADGES } from '../../html/sources/conversation.js';
import { drawBadge, PANEL, refuseCard, type ShareCard } from '../card.js';
import { drawName, drawText } from '../text.js';

type Checked = SavedAssertions['results'][number];

const MAX_ROWS = 5;
const TALLEST_ROW = 84;

/** What each kind asks. A check's own reason is never drawn, since it quotes the call. */
const QUESTIONS: Readonly<Record<AssertionKind | 'judge_rubric', string>> = {
  said: 'What the caller heard',
  phrase: 'What was said',
  order: 'The order of words and actions',
  pii: 'Personal data in the call',
  policy: 'What the agent must and must not say',
  tool_call: 'The tools that the agent called',
  tool_result: 'What a tool answered',
  tool_error: 'Whether a tool failed',
  http_result: 'What a server answered',
  entity_accuracy: 'The details that the agent passed on',
  handoff: 'Where the call was handed to',
  dtmf: 'The keys that were pressed',
  termination: 'How the call ended',
  sequence: 'The order of the steps',
  state: 'The records after the call',
  state_change: 'How the records changed',
  outcome: 'The outcome of the call',
  count: 'How often something happened',
  formula: 'A rule over other checks',
  latency: 'How long a step took',
  timing_contract: 'A pinned moment',
  turn_taking: 'How the agent took turns',
  judge_rubric: "A model's judgement",
};

const STATUSES: Readonly<Record<Checked['status'], { readonly rank: number; readonly badge: Badge }>> = {
  FAIL: { rank: 0, badge: BADGES.fail },
  ERROR: { rank: 1, badge: BADGES.inconclusive },
  INCONCLUSIVE: { rank: 1, badge: BADGES.inconclusive },
  PASS: { rank: 2, badge: BADGES.pass },
};

export function toTestCard(assertions: SavedAssertions, run: CardInputJson, path: string): ShareCard {
  const { rubric, reliability, origin } = run;
  const checks = [...assertions.results, ...(rubric?.gated ? rubric.results : [])].sort(
    (one, other) => STATUSES[one.status].rank - STATUSES[other.status].rank,
  );
  const count = (badge: Badge): number => checks.filter(({ status }) => STATUSES[status].badge === badge).length;
  const [failed, passed, open] = [count(BADGES.fail), count(BADGES.pass), count(BADGES.inconclusive)];
  if (failed === 0 || run.exit_code === 0)
    throw refuseCard(path, 'Only a test that failed has one. To show a gain, name the JSON of "verify".');
  const runs = reliability?.runs ?? [];
  return {
    kind: 'test',
    badge: BADGES.fail,
    name: run.test_id,
    headline: `The call failed ${failed} of ${counted(checks.length, 'check')}`,
    summary: [
      `It passed ${passed > 0 ? counted(passed, 'other') : 'none'}${open > 0 ? `, and ${open} had no verdict` : ''}.`,
      runs.length > 1 &&
        `This is one of ${runs.length} runs, of which ${runs.filter((each) => each.passed).length} passed.`,
    ]
      .filter(Boolean)
      .join(' '),
    basis: `From the saved result of ${origin === 'simulated' ? 'a simulated call' : 'one call'}. What was said in it is left out.`,
    draw: (showsNames) => drawRows(checks, showsNames),
  };
}

function drawRows(checks: readonly Checked[], showsNames: boolean): Markup {
  const shown = checks.slice(0, checks.length > MAX_ROWS ? MAX_ROWS - 1 : MAX_ROWS);
  const rows = Math.min(checks.length, MAX_ROWS);
  const height = Math.min(TALLEST_ROW, Math.floor((PANEL.height - 24) / rows));
  const findMiddle = (row: number): number => Math.round((PANEL.height - rows * height) / 2 + (row + 0.5) * height);
  const [left, right] = [PANEL.padding, PANEL.width - PANEL.padding];
  const drawRule = (row: number): Markup | false =>
    row > 0 && html`<path class="edge" d="M${left} ${findMiddle(row) - height / 2}H${right}" stroke-width="1.5"/>`;
  const drawRow = ({ id, kind, status }: Checked, row: number): Markup => {
    const [y, { badge }] = [findMiddle(row), STATUSES[status]];
    const question = Object.hasOwn(QUESTIONS, kind) ? QUESTIONS[kind as AssertionKind] : 'Another check';
    return html`${drawRule(row)}<circle class="${badge.tone}" cx="${left + 9}" cy="${y}" r="9"/>
      ${drawText(question, { x: left + 36, y: y + 9, width: showsNames ? 470 : 760, size: 25, isBold: status === 'FAIL' })}
      ${showsNames && drawName(id, { x: 560, y: y + 7, width: 330, size: 18, tone: 'soft' })}
      ${drawBadge(badge, right, y, 17)}`;
  };
  const more = { x: left + 36, y: findMiddle(shown.length) + 8, width: 760, size: 22, tone: 'soft' };
  return html`${shown.map(drawRow)}${shown.length < checks.length && [drawRule(shown.length), drawText(`and ${checks.length - shown.length} more`, more)]}`;
}
