export { quoteUpdate } from './commands.js';
export { type Contract, folderFor, PARTS, readContract } from './contract.js';
export { createContract, type NewContract, UNKNOWN_REVIEWER } from './create.js';
export { chooseContracts, findContracts, type Shard } from './find.js';
export { contractFixture, verifyContractBehind } from './fixture.js';
export { type SigningKey, toPem } from './keys/ed25519.js';
export { createKey, findOwnKey, listOwnKeys, readChosenKeyId, requireOwnKey, signByDefault } from './keys/own.js';
export {
  findTrustedKeys,
  listKeyFiles,
  REQUIRE_SIGNED_TERMS,
  readKeys,
  readTrustedKeys,
  type TrustedKeys,
  withTrustedKeys,
} from './keys/trusted.js';
export { packContract } from './pack/pack.js';
export { readPack } from './pack/unpack.js';
export { pinFailure } from './pin-failure.js';
export { replayContracts } from './replay.js';
export { toLabelFields } from './seal/label-record.js';
export { findSigner, type Signature } from './seal/signature.js';
export { checkRecord, readSignedRecord, signRecord } from './seal/signed-record.js';
export { hasSignedTerms } from './seal/signed-terms.js';
export type { Authenticity } from './seal/trust.js';
export { findKeyFor, prepareToSignAgain, signContracts } from './sign.js';
export { storeTake } from './store-take.js';
export { updateContract } from './update.js';
export {
  judgeContract,
  type Verification,
  verifyContract,
  verifyReadContract,
  withAssertions,
} from './verify.js';
