// Speech and model parts that need no key and no network. In your own project, use your real plugins.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import { type AudioBuffer, asLanguageCode, mergeFrames, stt, tts, voice } from '@livekit/agents';
import { AudioFrame } from '@livekit/rtc-node';

const QUESTION = 'What are your opening hours?';
export const ANSWER =
  'We are open from nine in the morning until six in the evening on weekdays and from ten until four on Saturdays and most public holidays';
export const HOURS = { weekdays: '9-18', saturdays: '10-16' };

/** The silence that the voice detector leaves around speech. */
const PADDING_SEC = 0.75;
const VOICE_RATE = 16_000;
const FRAME_SAMPLES = VOICE_RATE / 10;
const WAV_HEADER_BYTES = 44;
const recording = createRequire(import.meta.url).resolve('hotato/corpus/voices/agent-hours.wav');
const SPOKEN_ANSWER = new Int16Array(Uint8Array.from(readFileSync(recording)).buffer, WAV_HEADER_BYTES);

/** Hears the same question in anything longer than a word, and no words in a short sound such as "mhm". */
export class StandInSTT extends stt.STT {
  label = 'stand-in';

  constructor() {
    super({ streaming: false, interimResults: false });
  }

  protected async _recognize(buffer: AudioBuffer): Promise<stt.SpeechEvent> {
    const { data, sampleRate } = mergeFrames(buffer);
    const spokenSec = data.length / sampleRate - PADDING_SEC;
    const text = spokenSec > 0.7 ? QUESTION : '';
    return {
      type: stt.SpeechEventType.FINAL_TRANSCRIPT,
      alternatives: [{ text, language: asLanguageCode('en'), startTime: 0, endTime: spokenSec, confidence: 1 }],
    };
  }

  stream(): never {
    throw new Error('The stand-in does not stream.');
  }
}

/** Looks the hours up when it is asked, and answers once it has them. */
export const standInLLM = (): voice.testing.FakeLLM =>
  new voice.testing.FakeLLM([
    { input: QUESTION, toolCalls: [{ name: 'look_up_hours', args: { shop: 'main' } }] },
    { input: JSON.stringify(HOURS), content: ANSWER },
  ]);

/** Speaks the answer, whatever the text. */
export class StandInTTS extends tts.TTS {
  label = 'stand-in';

  constructor() {
    super(VOICE_RATE, 1, { streaming: false });
  }

  synthesize(text: string): tts.ChunkedStream {
    return new RecordedSpeech(text, this);
  }

  stream(): never {
    throw new Error('The stand-in does not stream.');
  }
}

class RecordedSpeech extends tts.ChunkedStream {
  label = 'stand-in';

  protected async run(): Promise<void> {
    // In pieces, as a service sends it. All at once, it would block the event loop that the test caller runs on.
    for (let at = 0; at < SPOKEN_ANSWER.length && !this.abortSignal.aborted; at += FRAME_SAMPLES) {
      const samples = SPOKEN_ANSWER.slice(at, at + FRAME_SAMPLES);
      const frame = new AudioFrame(samples, VOICE_RATE, 1, samples.length);
      const final = at + FRAME_SAMPLES >= SPOKEN_ANSWER.length;
      this.queue.put({ requestId: 'answer', segmentId: 'answer', frame, final });
      await setImmediate();
    }
  }
}
