// What the transport uses of its peers, which are too large to install in the workspace.
// `.ci/livekit` checks the same source against the real packages.

declare module '@livekit/rtc-node' {
  export class AudioFrame {
    constructor(data: Int16Array, sampleRate: number, channels: number, samplesPerChannel: number);
    data: Int16Array;
    sampleRate: number;
    channels: number;
  }
}

declare module '@livekit/agents' {
  import type { ReadableStream } from 'node:stream/web';
  import type { AudioFrame } from '@livekit/rtc-node';

  export function log(): unknown;
  export function initializeLogger(options: { pretty: boolean; level?: string }): void;

  export namespace llm {
    type ChatItem = { id: string; createdAt: number } & (
      | {
          type: 'message';
          role: string;
          textContent?: string;
          interrupted: boolean;
          metrics?: { startedSpeakingAt?: number; stoppedSpeakingAt?: number };
        }
      | { type: 'function_call'; callId: string; name: string; args: string }
      | { type: 'function_call_output'; callId: string; output: string; isError: boolean }
      | { type: 'agent_handoff'; oldAgentId?: string; newAgentId: string }
    );
  }

  export namespace metrics {
    type AgentMetrics = { timestamp: number } & (
      | { type: 'eou_metrics'; lastSpeakingTimeMs: number; endOfUtteranceDelayMs: number; transcriptionDelayMs: number }
      | { type: 'llm_metrics' | 'realtime_model_metrics'; durationMs: number; ttftMs: number }
      | { type: 'tts_metrics'; durationMs: number; ttfbMs: number }
    );
  }

  export namespace voice {
    class Agent {}

    enum AgentSessionEventTypes {
      Close = 'close',
      ConversationItemAdded = 'conversation_item_added',
      Error = 'error',
      FunctionToolsExecuted = 'function_tools_executed',
      MetricsCollected = 'metrics_collected',
    }

    class AgentSession {
      readonly input: { audio: AudioInput | null };
      readonly output: { audio: AudioOutput | null };
      readonly history: { items: llm.ChatItem[] };
      start(options: { agent: Agent }): Promise<void>;
      close(): Promise<void>;
      interrupt(options: { force: boolean }): { await: Promise<void> };
      on(type: AgentSessionEventTypes.Error, listener: () => void): this;
      on(type: AgentSessionEventTypes.ConversationItemAdded, listener: (event: { item: llm.ChatItem }) => void): this;
      on(
        type: AgentSessionEventTypes.FunctionToolsExecuted,
        listener: (event: { functionCalls: llm.ChatItem[]; functionCallOutputs: llm.ChatItem[] }) => void,
      ): this;
      on(
        type: AgentSessionEventTypes.MetricsCollected,
        listener: (event: { metrics: metrics.AgentMetrics }) => void,
      ): this;
      once(type: AgentSessionEventTypes.Close, listener: (event: { error: { type: string } | null }) => void): this;
    }

    abstract class AudioInput {
      protected multiStream: { addInputStream(source: ReadableStream<AudioFrame>): string };
      onAttached(): void;
      onDetached(): void;
      close(): Promise<void>;
    }

    abstract class AudioOutput {
      constructor(sampleRate?: number, nextInChain?: AudioOutput, capabilities?: { pause: boolean });
      captureFrame(frame: AudioFrame): Promise<void>;
      flush(): void;
      abstract clearBuffer(): void;
      pause(): void;
      resume(): void;
      onPlaybackStarted(createdAt: number): void;
      onPlaybackFinished(event: { playbackPosition: number; interrupted: boolean }): void;
    }
  }
}
