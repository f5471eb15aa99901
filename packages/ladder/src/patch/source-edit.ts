import type { Setting } from '@hotato/core';
import type { ChangeJson, PatchArtifactJson, PlanFile, SourceEditJson } from '@hotato/schema';
import { type Language, type SourceStack, type Spelling, splitSpelling } from '../inspect/inspection.js';
import { spellLiveKit } from '../stacks/livekit-spellings.js';
import { findSetting } from './check.js';

export function draftEdits(stack: SourceStack, { target, changes }: PlanFile): PatchArtifactJson {
  const edits = changes.map((change) => draftEdit(stack, change, target.config_path));
  return {
    apply_method: 'source-edit',
    endpoint: null,
    merge_patch: null,
    curl: null,
    source_edit: edits[0],
    source_edits: edits,
    note: "Set this in the agent's source, and keep the options that are beside it.",
  };
}

function draftEdit(stack: SourceStack, { field, to, written_as: written }: ChangeJson, file?: string): SourceEditJson {
  const setting = findSetting(stack, field) as Setting;
  const isJavaScript = stack === 'livekit' ? field === setting.path : /\.[cm]?[jt]sx?$/i.test(file ?? '');
  const language = isJavaScript ? 'javascript' : 'python';
  const { constructor: maker, kwarg } = written ?? spellSetting(stack, setting, language);
  const snippet = isJavaScript
    ? `new ${maker}(${kwarg.split('.').reduceRight((inner, key) => `{ ${key}: ${inner} }`, JSON.stringify(to))})`
    : `${maker}(${kwarg}=${typeof to === 'boolean' ? (to ? 'True' : 'False') : JSON.stringify(to)})`;
  return { constructor: maker, kwarg, value: to, snippet, file: file ?? null, line: written?.line ?? null };
}

function spellSetting(stack: SourceStack, setting: Setting, language: Language): Spelling {
  return stack === 'livekit' ? spellLiveKit(setting, language).current.spelling : splitSpelling(setting.path);
}
