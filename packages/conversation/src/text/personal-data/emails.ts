import type { Match } from '../plain-text.js';
import { findSpokenEmails } from './spoken-emails.js';

/** It starts at the @ and looks back, so that a long word is not tried from each of its letters. */
const WRITTEN =
  /(?:@|%40)(?<=([\w.%+'\u00c0-\u1fff-]{1,64})(?:@|%40))(?:[\w\u00c0-\u1fff-]{1,63}\.){1,8}[a-z\u00c0-\u1fff]{2,63}/gi;

/** Addresses in any form. They may overlap. `context` is what the other party said just before. */
export function findEmails(text: string, context: string): Match[] {
  const written = Array.from(text.matchAll(WRITTEN), ({ 0: rest, 1: name = '', index }) => ({
    start: index - name.length,
    end: index + rest.length,
  }));
  return [...written, ...findSpokenEmails(text, context)];
}
