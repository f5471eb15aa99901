import { HotatoError, isRecord, oneLine, readJson } from '@hotato/base';
import { checkRecord, readKeys, readSignedRecord, readTrustedKeys } from '@hotato/contracts';
import { type CommandDefinition, toOutcome } from '../command.js';
import type { TrustedKeysFlags } from '../flags/signing.js';

export const rubricVerify: CommandDefinition<TrustedKeysFlags> = {
  name: 'rubric verify',
  summary: 'check the signature on a verdict that "rubric run --sign" saved',
  exitCodes: {
    0: 'a trusted key signed it, whatever the verdict',
    1: 'no trusted key signed it as it is',
    2: 'bad input, or no keys',
  },
  configure(command) {
    command
      .argument('<file>', 'the JSON of "rubric run --sign"')
      .option('--trusted-keys <dir>', 'the folder of public keys that may have signed it');
  },
  run({ trustedKeys }, [file = '']) {
    const keys = readKeys(trustedKeys === undefined ? undefined : readTrustedKeys(trustedKeys));
    if (!keys.trusted && !keys.shared)
      throw new HotatoError('missing_input', 'There is no key to check it with. Add --trusted-keys DIR.');
    const { value } = readJson(file);
    if (!isRecord(value) || value.schema !== 'rubric.v1')
      throw new HotatoError(
        'invalid_file',
        `${file} is not a rubric's verdict. Save one with the --sign and --out of "rubric run".`,
      );
    const conclude = (text: string, signer: object | null = null) =>
      toOutcome(
        { kind: 'rubric-verify', file, authenticated: signer !== null, signer },
        oneLine(`${file} ${text}`),
        signer ? 0 : 1,
      );
    if (value.signature === undefined) return conclude('is not signed. Judge the call again, with --sign.');

    const record = readSignedRecord(file);
    const name = record.signer.algo === 'hmac' ? 'the shared key' : `key ${record.signer.key_id}`;
    // Where public keys are asked for, the shared key does not stand in for them.
    const outcome = checkRecord(record, keys.trusted ? { ...keys, shared: null } : keys);
    if (outcome === 'right') return conclude(`is as ${name} signed it.`, record.signer);
    if (outcome === 'wrong')
      return conclude(
        `was changed after it was signed, or ${name} did not sign it. Judge the call again, with --sign.`,
      );
    return conclude(`is signed by ${name}, which is not trusted here. Check --trusted-keys.`);
  },
};
