// Follows the caller's turn from loudness alone. A real agent has a voice activity detector and a recogniser here.

const FRAME_MS = 20;
const FRAME_BYTES = 160;
const END_OF_TURN_MS = 1000;
const MIN_SOUND_MS = 60;
const SILENCE = 300;
/** The line may return the agent's own voice, this late and this loud. */
const ECHO_FRAMES = 20;
const ECHO_GAIN = 0.35;

export class Detector {
  #unplayed = Buffer.alloc(0);
  #played = [];
  #turn;

  startPlaying(audio) {
    this.#unplayed = audio;
  }

  stopPlaying() {
    this.#unplayed = Buffer.alloc(0);
  }

  /** Takes 20 ms of the caller's audio. Returns their turn so far, or nothing if they are not in one. */
  hear(frame) {
    this.#played = [levelsOf(this.#unplayed.subarray(0, FRAME_BYTES)), ...this.#played].slice(0, ECHO_FRAMES);
    this.#unplayed = this.#unplayed.subarray(FRAME_BYTES);

    const heard = levelsOf(frame);
    const sound = heard.hiss > heard.voice ? 'hiss' : 'voice';
    const isCaller = heard[sound] > Math.max(SILENCE, ...this.#played.map((own) => ECHO_GAIN * own[sound]));
    if (isCaller) this.#turn ??= { elapsedMs: 0, lengthMs: 0, soundMs: { voice: 0, hiss: 0 } };
    const turn = this.#turn;
    if (!turn) return undefined;

    turn.elapsedMs += FRAME_MS;
    if (isCaller) {
      turn.lengthMs = turn.elapsedMs;
      turn.soundMs[sound] += FRAME_MS;
    }
    if (turn.elapsedMs - turn.lengthMs >= END_OF_TURN_MS) this.#turn = undefined;
    // "Stop" is as short as "mhm" or "yeah", but those are all voice, and a burst of static is all hiss.
    return { lengthMs: turn.lengthMs, hasWord: Math.min(turn.soundMs.voice, turn.soundMs.hiss) >= MIN_SOUND_MS };
  }
}

/** How loud a frame is, and how loud its high frequencies are. */
function levelsOf(frame) {
  const samples = Array.from(frame, fromMulaw);
  const changes = samples.slice(1).map((sample, at) => sample - samples[at]);
  const level = (values) => Math.hypot(...values) / Math.sqrt(FRAME_BYTES);
  return { voice: level(samples), hiss: level(changes) };
}

function fromMulaw(byte) {
  const bits = ~byte;
  const size = ((((bits & 0x0f) << 3) + 0x84) << ((bits >> 4) & 7)) - 0x84;
  return bits & 0x80 ? -size : size;
}
