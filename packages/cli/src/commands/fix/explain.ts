import { exists, isRecord, quoteCommand, readJson, shellPath } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { diagnose, type Explanation, explain } from '@hotato/ladder';
import { HEADER } from '@hotato/report';
import { toExplanationPage } from '@hotato/report/html';
import { renderExplanation, toExplanationJson } from '@hotato/report/ladder';
import { readSource } from '@hotato/run';
import { locateIncident } from '@hotato/triage';
import type { CommandDefinition } from '../../command.js';
import { addRunStackFlag, type SourceFlags } from '../../flags/call.js';
import { savePage } from '../../output/result-files.js';
import { checkReportPath, OUTPUT_FOLDER } from '../triage/shared.js';

interface Flags extends SourceFlags {
  readonly html?: string;
}

const RANK = /#\d+$/;

export const explainCommand: CommandDefinition<Flags> = {
  name: 'explain',
  summary: 'show the evidence for and against the likely cause of each failure',
  exitCodes: { 0: 'all passed', 1: 'something failed, or could not be explained', 2: 'bad input' },
  schema: 'explain.schema.json',
  configure(command) {
    addRunStackFlag(command.argument('<source>', 'a saved run, a contract, or a folder of contracts or fixtures'));
    command.option('--html <file>', 'also write the explanation as one HTML file');
  },
  async run({ stack, html }, [source = '']) {
    const isMoment = RANK.test(source) && !exists(source);
    checkReportPath({ html }, [isMoment ? source.replace(RANK, '') : source]);
    const explanation = isMoment ? declineMoment(source) : explain(diagnose(await readSource(source), stack), source);
    const exitCode = explanation.attributions.length + explanation.refusals.length > 0 ? 1 : 0;
    const reportPath = html === undefined ? undefined : savePage(html, () => toExplanationPage(explanation));
    return {
      exitCode,
      reportPath,
      text: () => renderExplanation(explanation),
      json: () => ({ ...HEADER, ...toExplanationJson(explanation), report_path: reportPath, exit_code: exitCode }),
    };
  },
};

/** Whether the agent was wrong depends on what the caller meant, which only a label says. */
function declineMoment(reference: string): Explanation {
  const nextStep = adviseOnLabelling(reference);
  const reason = 'This moment has no label, so nobody has said what the agent should have done.';
  return {
    source: reference,
    attributions: [],
    refusals: [{ id: reference, reason, nextStep }],
    unknowns: [],
    nextStep,
  };
}

function adviseOnLabelling(reference: string): string {
  const file = reference.replace(RANK, '');
  const saved = /\.json$/i.test(file) ? readJson(file).value : undefined;
  // The Python tool lists its moments so, and `pin` does not read them.
  if (isRecord(saved) && Array.isArray(saved.candidates))
    return `Listen to it, and label it with ${quoteCommand('contract create --stereo FILE --onset SECONDS --expect LABEL --id ID --out contracts')}.`;
  const { label } = locateIncident(reference, OUTPUT_FOLDER);
  return label
    ? `Listen to it, and label it with: ${hotatoCommand(`pin ${shellPath(reference)} --expect ${label.expect}`)}`
    : `No label fits this kind of incident. ${quoteCommand('autopsy RECORDING')} gives its advice.`;
}
