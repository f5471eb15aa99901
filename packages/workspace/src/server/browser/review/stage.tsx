import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatTime } from '../../../days.js';
import { countListed, DECISION_WORDS, type Listed, type MomentJson, type StatusCounts } from '../../review/wire.js';
import { KeyButton } from './bar.js';
import { focusOnMoment } from './focus.js';
import type { Tools } from './keys.js';

/** The moment on show. The server drew its card, and this adds what reviewers have said of it. */
export function MomentStage(tools: Tools): VNode {
  const { desk } = tools;
  const { moment } = desk;
  const { shown, isNoting } = desk.state;
  const [stage, slot, isFirst] = [useRef<HTMLElement>(null), useRef<HTMLDivElement>(null), useRef(true)];
  useLayoutEffect(() => {
    slot.current?.replaceChildren(shown?.card ?? '');
    // A page that has just loaded keeps its filters in sight if it can, and always its question for a name.
    if (!isFirst.current) bringIntoView(stage.current as HTMLElement, 'hotato-player, .transcript');
    else if (shown && !document.querySelector('.prompt')) bringIntoView(stage.current as HTMLElement, '#detail');
  }, [shown]);
  useLayoutEffect(() => {
    if (!isFirst.current && !isNoting) focusOnMoment();
    isFirst.current = false;
  }, [shown, isNoting]);
  return (
    <section class="desk-stage" ref={stage} aria-label="The moment">
      {moment && <Remarks {...tools} moment={moment} />}
      <div ref={slot} />
      {!moment && <End {...tools} />}
    </section>
  );
}

/** The page stays where it is, unless that hides the heading or one of the `wanted` parts. */
function bringIntoView(stage: HTMLElement, wanted: string): void {
  const parts = Array.from(stage.querySelectorAll(`h2, ${wanted}`));
  const bottom = Math.max(...parts.map((part) => part.getBoundingClientRect().bottom));
  const barTop = document.querySelector('.desk-bar')?.getBoundingClientRect().top ?? innerHeight;
  if (stage.getBoundingClientRect().top < 0 || bottom > barTop) stage.scrollIntoView();
}

function Remarks({ desk, pen, moment }: Tools & { readonly moment: MomentJson }): VNode | null {
  const { id, decision, reviewer, decided_at } = moment;
  const notes = desk.queue.notes.get(id) ?? [];
  const words = decision && DECISION_WORDS[decision];
  if (!words && notes.length === 0) return null;
  return (
    <div class="remarks">
      {words && (
        <p class="decided">
          <span class={`badge ${words.tone}`}>{words.done}</span>
          <span class="note">
            by {reviewer}, {decided_at && formatTime(decided_at)}
          </span>
          {words.isLabel && <a href={`/contracts.zip?moment=${encodeURIComponent(id)}`}>Download its contract</a>}
          {!desk.start.isReadOnly && (
            <KeyButton shortcut="X" onClick={() => pen.decide(null)}>
              Reopen
            </KeyButton>
          )}
        </p>
      )}
      {notes.map(({ at, reviewer: author, note }) => (
        <p key={at} class="remark">
          <span dir="auto">{note}</span>{' '}
          <span class="note">
            {author}, {formatTime(at)}
          </span>
        </p>
      ))}
    </div>
  );
}

function End({ desk }: Tools): VNode {
  const { status, query } = desk.start;
  const count = countListed(desk.state.counts, status);
  const isFiltered = [...new URLSearchParams(query).keys()].some((name) => name !== 'status');
  return (
    <div class="empty panel">
      <h2 tabIndex={-1}>{nameEnd(desk.state.counts, status)}</h2>
      <p>
        {count > 0 && (
          <a href={`/review?${query}`}>
            {status === 'open' ? `Go back to the ${count.toLocaleString('en')} still to review` : 'Start again'}
          </a>
        )}
        {count === 0 && isFiltered && (
          <>
            Filters are set. <a href={`/review?status=${status}`}>Look without them</a>
          </>
        )}
        {count === 0 && status === 'open' && !isFiltered && 'The moments of new calls come here as they are ingested.'}
      </p>
    </div>
  );
}

function nameEnd(counts: StatusCounts, status: Listed): string {
  if (countListed(counts, status) > 0) return 'That was the last one';
  if (countListed(counts, 'all') === 0) return 'No moment matches';
  return status === 'open' ? 'Nothing is left to review' : `No moment is ${status}`;
}
