import { counted, HotatoError } from '@hotato/base';
import { verifyContract } from '@hotato/contracts';
import { tallyResults } from '@hotato/conversation';
import type { DrawnMoment } from '../../html/page.js';
import { BADGES } from '../../html/sources/conversation.js';
import { toScoreMoments } from '../../html/sources/moments.js';
import { refuseCard, type ShareCard } from '../card.js';
import { announceVerdict, describeDemand, drawMoment } from './timeline.js';

export function toContractCard(folder: string): ShareCard {
  const { contract, status, reasons, result, assertions, objection, authenticity } = verifyContract(folder);
  const { score, timeline, audio } = result;
  if (objection) throw new HotatoError('tampered', `${folder} cannot be trusted, so it gets no card. ${reasons[0]}`);
  if (status === 'inconclusive' || score.status === 'not-scorable' || !timeline)
    throw refuseCard(folder, `It has no verdict. ${reasons.join(' ')}`);
  const unmet = assertions ? assertions.results.length - tallyResults(assertions.results).counts.pass : 0;
  const others =
    unmet > 0 ? ` Of its ${counted(assertions?.results.length ?? 0, 'assertion')}, ${unmet} did not pass.` : '';
  return {
    kind: 'contract',
    badge: BADGES[status],
    name: contract.id,
    headline: status === 'fail' && score.passed ? 'The timing holds, but an assertion fails' : announceVerdict(score),
    summary: `The agent must ${describeDemand(score)}.${others}`,
    basis: `Measured again in the stored recording, which shows the agent as it was then. ${authenticity === 'unattested' ? 'It has no seal.' : 'Its seal holds.'}`,
    draw: () => drawMoment(toScoreMoments({ timeline, audio: audio ?? undefined }, score)[0] as DrawnMoment),
  };
}
