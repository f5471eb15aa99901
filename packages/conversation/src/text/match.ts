/** A stretch of a text, as `text.slice(start, end)` takes it. */
export interface Match {
  readonly start: number;
  readonly end: number;
}
