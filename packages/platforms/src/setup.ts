import { quoteCommand } from '@hotato/base';
import type { Platform } from '@hotato/schema';
import { VENDORS } from './vendors/index.js';

const adviseScanning = (stack: string): string =>
  `Keep calls/ out of git. Then run ${quoteCommand(`scan calls --stack ${stack}`)}.`;

const LIVEKIT = `LiveKit Agents records a session itself, as Ogg Opus with the caller on channel 0. Turn that on, and keep the file:

  import { copyFile, mkdir } from 'node:fs/promises';
  import { defineAgent } from '@livekit/agents';

  export default defineAgent({
    async entry(ctx) {
      // Make your session and agent as before.
      await session.start({ agent, room: ctx.room, record: true });
    },
    async onSessionEnd(ctx) {
      const { audioRecordingPath } = ctx.makeSessionReport();
      if (!audioRecordingPath) return;
      await mkdir('calls', { recursive: true });
      await copyFile(audioRecordingPath, \`calls/\${ctx.job.id}.ogg\`);
    },
  });

On LiveKit Cloud, record: true also uploads the session. A room's mixed egress will not do.`;

const PIPECAT = `Pipecat's AudioBufferProcessor with two channels puts the caller on channel 0. Place it after the transport's
output, so that it records what the caller heard:

  import uuid, wave
  from pathlib import Path
  from pipecat.processors.audio.audio_buffer_processor import AudioBufferProcessor

  recorder = AudioBufferProcessor(num_channels=2)
  pipeline = Pipeline([transport.input(), ..., transport.output(), recorder, ...])

  @transport.event_handler("on_client_connected")
  async def start_recording(transport, client):
      await recorder.start_recording()

  @recorder.event_handler("on_audio_data")
  async def save_recording(recorder, audio, sample_rate, num_channels):
      Path("calls").mkdir(exist_ok=True)
      with wave.open(f"calls/{uuid.uuid4()}.wav", "wb") as file:
          file.setnchannels(num_channels)
          file.setsampwidth(2)
          file.setframerate(sample_rate)
          file.writeframes(audio)

Leave buffer_size at 0, so that a call is one file.`;

const SETTINGS: Readonly<Partial<Record<Platform, string>>> = {
  vapi: "Vapi records two channels while the assistant's artifactPlan.recordingEnabled is on.",
  retell: "Retell records two channels unless the agent's data_storage_setting is basic_attributes_only.",
  twilio:
    'Ask Twilio for two channels: recordingChannels: "dual" when you create a call or start its recording, or\n<Dial record="record-from-answer-dual">.',
};

/** How to get recordings with a channel for each party. */
export function setupGuideFor(stack: Platform | 'livekit' | 'pipecat'): string {
  if (stack === 'livekit') return `${LIVEKIT}\n${adviseScanning(stack)}`;
  if (stack === 'pipecat') return `${PIPECAT}\n${adviseScanning(stack)}`;
  const setting =
    SETTINGS[stack] ??
    `${VENDORS[stack].title} gives one mix of both parties, which shows silences but gets no verdict. If its calls go through\nyour Twilio account, record two channels there, as ${quoteCommand('setup --stack twilio')} shows.`;
  return `${setting}\n\nThen run ${quoteCommand(`connect ${stack}`)}.`;
}
