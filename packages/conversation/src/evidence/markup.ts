/** Tags that steer a voice: LiveKit's, Cartesia's and SSML's. They are in a log's text, and nobody hears them. */
const VOICE_TAG =
  /<\/?(?:expr|expression|emotion|sound|speed|volume|spell|flush|speak|break|prosody|emphasis|say-as|phoneme|voice|lang|mark|whisper)(?:\s[^<>]{0,500}|\/)?>/g;

export function removeVoiceTags(text: string): string {
  const words = text.replace(VOICE_TAG, (tag) => (tag.endsWith('/>') ? ' ' : ''));
  return words === text ? text : words.replace(/ {2,}/g, ' ');
}
