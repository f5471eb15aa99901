import type { PlayerControls } from '../controls.js';
import { all } from './all.js';

const STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

/** Makes every time that names a player play from there. In a transcript, so does the rest of its line. */
export function listenForSeeking(): void {
  document.addEventListener('click', (event) => {
    const target = event.target as Element;
    // A drag that selects some words ends in a click too.
    const line = getSelection()?.isCollapsed === false ? null : target.closest('.transcript li');
    const link = target.closest<HTMLAnchorElement>('.seek') ?? line?.querySelector<HTMLAnchorElement>('.seek');
    const player = link && document.querySelector<PlayerControls>(link.hash);
    if (!link || !player) return;
    event.preventDefault();
    player.seek(Number(link.dataset.seek));
    player.play();
  });
  // On the body, so that a page's own keys, on the document, see that this one is taken.
  document.body.addEventListener('keydown', (event) => {
    const link = event.target as HTMLElement;
    if (!link.matches('.seek') || event.altKey || event.ctrlKey || event.metaKey) return;
    const links = all('.seek', link.closest('.transcript') ?? link);
    const next = event.key in STEPS && links[links.indexOf(link) + (STEPS[event.key] as number)];
    if (next) {
      for (const each of links) each.tabIndex = each === next ? 0 : -1;
      next.focus();
    } else if (event.key === ' ') {
      const player = document.querySelector<PlayerControls>((link as HTMLAnchorElement).hash);
      if (player?.isPlaying) player.pause();
      else link.click();
    } else return;
    event.preventDefault();
  });
}
