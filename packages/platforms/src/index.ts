export { type GivenAccess, resolveAccess } from './access.js';
export { credentialsPath, forgetCredentials, storeCredentials } from './credentials.js';
export { checkAccess } from './list.js';
export { exitCodeOfPull, type Pull, type PullRequest, pullCalls } from './pull.js';
export { isSaved, type PulledCall, type SavedCall } from './save.js';
export { setupGuideFor } from './setup.js';
export type { Vendor } from './vendor.js';
export { VENDORS } from './vendors/index.js';
export { readWebhook } from './webhook.js';
