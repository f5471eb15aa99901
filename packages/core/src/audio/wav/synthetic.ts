import { WAV_HEADER_BYTES } from './write.js';

const MARK = 'hotato synthetic';
/** Of the data chunk's header. */
const DATA_AT = WAV_HEADER_BYTES - 8;
/** The list's type, then the comment's id and size. */
const COMMENT_AT = 12;

export const MARK_BYTES: number = COMMENT_AT + MARK.length;

function chunk(id: string, body: Buffer): Buffer {
  const head = Buffer.alloc(8, id);
  head.writeUInt32LE(body.length, 4);
  return Buffer.concat([head, body, Buffer.alloc(body.length % 2)]);
}

/** Puts a comment in a WAV from `encodeWav`, so that it stays marked when it is renamed. */
export function markSynthetic(wav: Buffer, how: string): Buffer {
  const list = chunk('LIST', Buffer.concat([Buffer.from('INFO'), chunk('ICMT', Buffer.from(`${MARK}: ${how}\0`))]));
  return chunk('RIFF', Buffer.concat([wav.subarray(8, DATA_AT), list, wav.subarray(DATA_AT)]));
}

/** Takes the first `MARK_BYTES` of a LIST chunk's body. */
export const isSyntheticMark = (body: Buffer): boolean => body.toString('latin1', COMMENT_AT) === MARK;

export const syntheticWarning = (name: string): string =>
  `${name} is synthetic: "synth" changed the caller's audio, and the agent never heard it so.`;
