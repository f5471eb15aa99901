import { asRecord, HotatoError } from '@hotato/base';
import { printable, type Service, unavailable } from '@hotato/base/http';

/** hotato never sees the key of an AI SDK model or of a function, so it can only go by a key's looks. */
const LIKE_A_KEY = /[\w-]*(?=\w{0,15}\d)[^\W_]{16}[\w-]*/g;
const MAX_READ_CHARS = 2000;

const SHARED = {
  settings: 'model and endpoint',
  timeoutOption: 'timeoutSec in the speech options',
} as const;

export const VOICE_SERVICE: Service = {
  ...SHARED,
  name: 'the voice',
  sends: "the caller's lines",
  optIn: 'egressOptIn: true in the speech options, or use a local voice',
  settings: 'model, voice and endpoint',
  keyVariable: 'HOTATO_VOICE_API_KEY',
};

export const RECOGNISER: Service = {
  ...SHARED,
  name: 'the recogniser',
  sends: "the call's audio",
  optIn: 'egressOptIn: true in the speech options (or the flag --transcribe-egress-opt-in), or use a local recogniser',
  keyVariable: 'HOTATO_RECOGNISER_API_KEY',
};

/** Runs an engine that is the user's code or a library's, and words what it throws. */
export async function runForeign<T>(who: string, work: () => T | PromiseLike<T>, service: Service): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof HotatoError) throw error;
    const { statusCode, message = error } = asRecord(error);
    // What a server says of a refused key often quotes a part of it.
    if (statusCode === 401 || statusCode === 403)
      throw unavailable(`${who} was answered with ${statusCode}. Give it a key that its server accepts.`);
    const said = String(message).slice(0, MAX_READ_CHARS).replace(LIKE_A_KEY, '[key]');
    throw unavailable(`${who} failed: ${printable(said, service)}`);
  }
}
