export { type ContractChange, compareContracts } from './changes.js';
export { type Contract, readContract } from './contract.js';
export { folderFor } from './contract-file.js';
export { createContract } from './create.js';
export { audioOfContracts, chooseContracts, findContracts, type Shard } from './find.js';
export { contractFixture } from './fixture.js';
export { packContract } from './pack/pack.js';
export { readPack } from './pack/unpack.js';
export { replayContracts } from './replay.js';
export type { Authenticity } from './seal/trust.js';
export { storeTake } from './store-take.js';
export { updateContract } from './update.js';
export {
  type ContractRun,
  contractVerdictOf,
  type Verification,
  type VerifyOptions,
  verifyContract,
  verifyContracts,
} from './verify.js';
