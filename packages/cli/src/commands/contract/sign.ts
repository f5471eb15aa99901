import { counted, oneLine, paragraphs } from '@hotato/base';
import { type Contract, chooseContracts, requireOwnKey, signContracts } from '@hotato/contracts';
import { describeLabel } from '@hotato/report';
import { type CommandDefinition, toOutcome } from '../../command.js';

/** Thresholds can excuse a failure as well as a bound can, and a signer must see both. */
function describeTerms({ label, thresholds }: Contract): string {
  const own = Object.entries(thresholds).map(([name, value]) => `${name} ${value}`);
  return describeLabel(label) + (own.length > 0 ? `, with its own thresholds: ${own.join(', ')}` : '');
}

export const sign: CommandDefinition<{ readonly force?: boolean }> = {
  name: 'contract sign',
  summary: 'approve contracts, by signing them with your key',
  exitCodes: { 0: 'done', 2: 'bad input, no key, or a contract that was tampered with; nothing is signed' },
  configure(command) {
    command
      .argument('<dir>', 'one contract, or a folder of them')
      .option('--force', 'also sign contracts that another key has signed, replacing that signature');
  },
  run({ force }, [dir = '']) {
    const key = requireOwnKey();
    const all = signContracts(chooseContracts(dir), key, force);
    const signed = all.filter(({ isNew }) => isNew);
    const others = all.filter(({ keyId }) => keyId !== key.id);
    const own = all.length - signed.length - others.length;
    const contracts = all.map(({ contract: { id, folder }, keyId, isNew }) => ({
      id,
      dir: folder,
      key_id: keyId,
      changed: isNew,
    }));
    return toOutcome(
      { kind: 'contract-sign', key_id: key.id, contracts },
      paragraphs(
        [
          ...signed.map(({ contract }) => `Signed ${oneLine(contract.folder)}: ${describeTerms(contract)}`),
          ...others.map(({ contract, keyId }) => `Left ${oneLine(contract.folder)}, which key ${keyId} has signed.`),
        ].join('\n'),
        [
          `Signed ${counted(signed.length, 'contract')} with key ${key.id}.`,
          own > 0 && `${own} had its signature already.`,
          others.length > 0 && "To put yours in place of another key's, add --force.",
          signed.length > 0 && 'Read the terms above, and commit each signature.json.',
        ]
          .filter(Boolean)
          .join(' '),
      ),
    );
  },
};
