import { redact } from '../text/index.js';
import type { ChatService } from './providers/chat.js';

export const JUDGE: ChatService = {
  name: 'the judge',
  verb: 'judge',
  sends: "the call's evidence",
  optIn: '--judge-egress-opt-in (in code, egressOptIn: true), or use a local judge',
  settings: 'model, provider and endpoint',
  endpointOption: '--judge-endpoint (in code, endpoint)',
  timeoutOption: '--judge-timeout (in code, timeoutSec)',
  keyVariable: 'HOTATO_JUDGE_API_KEY',
  mask: redact,
};
