import type { Result, Stack, Transcript } from '@hotato/core';
import { describeReason, type Finding } from '@hotato/findings';
import type { Pair } from '@hotato/findings/compare';
import { renderAttribution } from '../../text/attribution.js';
import { drawSketch, explainAdvice, listNotes, remarksOn } from '../../text/score.js';
import type { Card, TranscriptLine } from '../page.js';
import { BADGES, showTest, tabulateAssertions, toMarkedLines } from './conversation.js';
import { toMeters } from './meters.js';
import { momentAt, toLines, toLongestWaitMoment, toRefusalMoment, toScene, toScoreMoments } from './moments.js';
import {
  type EvidenceFiles,
  writeContractTest,
  writeConversationTest,
  writeLabelTest,
  writeLoadCall,
} from './test-code.js';

/** What a command knows of its evidence, beyond the findings. */
export interface CardSetting {
  readonly stack?: Stack;
  /** Given beside a single call, in place of its own, or beside contracts. */
  readonly transcript?: Transcript;
  /** Where the evidence came from, for the test code. */
  readonly files?: EvidenceFiles;
}

export function toCard(finding: Finding, setting: CardSetting, pair?: Pair): Card {
  const {
    subject: { id, title },
    status,
    reasons,
    advice,
  } = finding;
  return {
    badge: BADGES[status],
    title: id,
    subtitle: title === id ? undefined : title,
    sentences: reasons.map(describeReason),
    meters: toMeters(finding, pair),
    sketch: drawSketch(finding),
    advice: advice && explainAdvice(advice),
    ...showDetail(finding, setting),
  };
}

/** The audio, the words and the test code, which a finding that was read from a file lacks. */
function showDetail(finding: Finding, setting: CardSetting): Partial<Card> {
  const { detail, subject, evidence } = finding;
  const { stack = 'generic', files } = setting;
  const isStored = evidence.kind !== 'live' && subject.source !== 'matcher';
  switch (detail?.kind) {
    case 'timing': {
      const { result } = detail;
      const transcript = toLines({ transcript: setting.transcript ?? result.transcript });
      const loading = isStored && !result.isMix && result.audio && writeLoadCall(result.audio, stack);
      return {
        ...showResult(finding, result, transcript),
        snippets: loading ? [writeLabelTest(loading, result.score.label)] : [],
      };
    }
    case 'waits': {
      const { call, score, bound } = detail;
      const scene = toScene(call);
      return {
        moments: [
          score.status === 'not-scorable'
            ? toRefusalMoment(scene, score, bound.at)
            : toLongestWaitMoment(scene, score, bound.withinSec),
        ],
      };
    }
    case 'incidents':
      return { moments: [toRefusalMoment(toScene(detail.call), detail.examination.refusal ?? {})] };
    case 'contract': {
      const { contract, objection, result, assertions } = detail.verification;
      if (objection) return {};
      // A contract's audio is a clip with a clock of its own, so the transcript stands apart from its moments.
      return {
        ...showResult(finding, result),
        table: assertions ? tabulateAssertions(assertions.results) : undefined,
        snippets: isStored ? [writeContractTest(contract.id, contract.folder, files ?? {})] : [],
      };
    }
    case 'test': {
      const { id, path } = detail.result.test;
      return { ...showTest(detail.result), snippets: files && path ? [writeConversationTest(id, path, files)] : [] };
    }
    case 'assertion': {
      const {
        call,
        run,
        result: { id, kind, status, expected, seen, at, turns },
      } = detail;
      // Words that were listened for are worth hearing where they were not found too.
      const isHeard = turns ? status !== 'PASS' : status === 'FAIL' && at !== undefined;
      const scene = call.recording && isHeard && toScene(call, toMarkedLines(call, run.results));
      const moments = scene ? [momentAt(scene, at, id)] : [];
      return { subtitle: kind, sentences: [seen, `Expected: ${expected}`], moments };
    }
    case 'change':
      return showBothTakes(detail.pair, setting);
    default:
      return {};
  }
}

function showResult(
  { reasons }: Finding,
  { score, audio, timeline, isMix }: Result,
  transcript?: readonly TranscriptLine[],
): Partial<Card> {
  const failed = score.moments.filter(({ passed }) => !passed).length;
  return {
    sentences: [
      ...reasons.map(describeReason),
      ...(score.status === 'not-scorable'
        ? score.attribution
          ? renderAttribution(score.attribution).split('\n')
          : []
        : remarksOn(score.moment)),
      ...(score.moments.length > 1 ? [`${failed} of the ${score.moments.length} moments judged failed.`] : []),
      ...listNotes(score).split('\n').filter(Boolean),
    ],
    moments: audio && timeline ? toScoreMoments({ audio, timeline, transcript, isMix }, score) : [],
  };
}

function showBothTakes({ before, after, change }: Pair, setting: CardSetting): Partial<Card> {
  const sides = Object.entries({ Before: before, After: after }).flatMap(([title, side]) => {
    if (!side) return [];
    const [moment] = showDetail(side, setting).moments ?? [];
    const { recording } = side.evidence;
    return {
      moment,
      caption: `${title}${recording ? `, in ${recording}` : ''}: ${side.reasons.map(describeReason).join(' ')}`,
    };
  });
  return {
    moments: sides.flatMap(({ moment, caption }) => (moment ? { ...moment, caption } : [])),
    remarks: sides.flatMap(({ moment, caption }) => (moment ? [] : caption)),
    isOpen: change !== 'still_pass',
  };
}
