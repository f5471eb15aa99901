export { type Contract, parseContract, readContract } from './contract.js';
export { findContracts, type Shard } from './find.js';
export type { Authenticity } from './seal/trust.js';
export {
  type ContractRun,
  type ContractVerdict,
  contractVerdictOf,
  type Verification,
  type VerifyOptions,
  verifyContract,
  verifyContracts,
} from './verify.js';
