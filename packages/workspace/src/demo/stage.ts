import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { rounded, withFile } from '@hotato/base';
import { findEnd, type LineEffects, nextCut, type PlacedClip, readClipWords, renderCall } from '@hotato/corpus';
import type { Habit } from './agents.js';

export interface DemoToolCall {
  readonly name: string;
  readonly arguments: object;
  readonly result: object;
}

export interface Acting {
  /** A number from 0 to 1. */
  random(): number;
  /** Whether the agent gives way to the habit this time. */
  has(habit: Habit): boolean;
}

/** Lays the bundled voices on a call's timeline, and keeps the transcript and trace that the agent's stack would. */
export class DemoCallBuilder {
  readonly acting: Acting;
  readonly #caller: PlacedClip[] = [];
  readonly #agent: PlacedClip[] = [];
  readonly #spans: object[] = [];

  constructor(acting: Acting) {
    this.acting = acting;
  }

  /** When both have fallen silent. */
  get endSec(): number {
    return Math.max(0, ...[...this.#caller, ...this.#agent].map(findEnd));
  }

  between(low: number, high: number): number {
    return rounded(low + (high - low) * this.acting.random());
  }

  callerSays(clip: string, at = this.endSec + this.between(0.5, 0.8)): void {
    this.#caller.push({ clip, at });
  }

  agentSays(clip: string, at: number): void {
    this.#agent.push({ clip, at });
  }

  /** The agent answers once each step of its pipeline is done. It gives the time at which it starts. */
  agentAnswers(clip: string, tools: readonly DemoToolCall[] = []): number {
    const { has } = this.acting;
    let at = this.endSec;
    const take = (span: object, lengthSec: number): void => {
      this.#spans.push({ ...span, start_sec: rounded(at), end_sec: rounded(at + lengthSec) });
      at += lengthSec;
    };
    take({ type: 'end_of_turn' }, this.between(0.25, 0.35));
    take({ type: 'llm' }, has('slowModel') ? this.between(1.9, 3) : this.between(0.25, 0.45));
    for (const { result, ...tool } of tools) {
      const isLast = tool.name === tools.at(-1)?.name;
      const outcome = isLast && has('failingTool') ? { error: '503 Service Unavailable' } : { result };
      take(
        { type: 'tool_call', ...tool, ...outcome },
        isLast && has('slowTool') ? this.between(2, 6) : this.between(0.1, 0.25),
      );
    }
    take({ type: 'tts' }, this.between(0.1, 0.2));
    this.agentSays(clip, at);
    return at;
  }

  agentStops(at: number): void {
    const speech = this.#agent.pop() as PlacedClip;
    this.#agent.push({ ...speech, until: nextCut(speech, at) });
  }

  /** Writes `stem.wav`, with its transcript and trace beside it, and gives its path. */
  save(stem: string, line: LineEffects): string {
    const describe = (role: string, said: readonly PlacedClip[]) =>
      said.map((each) => ({
        role,
        text: readClipWords(each.clip),
        start: rounded(each.at),
        end: rounded(findEnd(each)),
      }));
    const lines = [...describe('caller', this.#caller), ...describe('agent', this.#agent)];
    const spans = [{ _meta: true, schema: 'hotato.voice_trace.v1' }, ...this.#spans];
    const files = {
      wav: renderCall({
        durationSec: this.endSec + this.between(0.6, 1.2),
        caller: this.#caller,
        agent: this.#agent,
        line,
      }),
      'transcript.json': JSON.stringify(lines.sort((a, b) => a.start - b.start)),
      'trace.jsonl': spans.map((span) => JSON.stringify(span)).join('\n'),
    };
    withFile('write', stem, () => {
      mkdirSync(dirname(stem), { recursive: true });
      for (const [extension, content] of Object.entries(files)) writeFileSync(`${stem}.${extension}`, content);
    });
    return `${stem}.wav`;
  }
}
