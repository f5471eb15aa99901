import type { PlayerControls } from '../controls.js';
import { all } from './all.js';

const findPlayer = (card: Element): PlayerControls | null => card.querySelector<PlayerControls>('hotato-player');

/** Makes each link of a map play its cell, and the whole map one stop of the Tab key. */
export function addMap(map: HTMLElement): void {
  const links = all<HTMLAnchorElement>('a.cell', map);
  const findCard = ({ hash }: HTMLAnchorElement): HTMLDetailsElement => map.querySelector(hash) as HTMLDetailsElement;
  const makeTabStop = (link: HTMLElement | undefined): void => {
    for (const other of links) other.tabIndex = other === link ? 0 : -1;
  };

  const choose = (link: HTMLAnchorElement): void => {
    const { top } = link.getBoundingClientRect();
    for (const other of links) {
      other.ariaExpanded = String(other === link);
      findCard(other).classList.toggle('chosen', other === link);
      if (other !== link) findPlayer(findCard(other))?.pause();
    }
    const card = findCard(link);
    card.open = true;
    // A card that closes above the link would pull it from under the pointer.
    scrollBy(0, link.getBoundingClientRect().top - top);
    findPlayer(card)?.toggle();
  };

  for (const link of links) {
    link.role = 'button';
    link.ariaExpanded = 'false';
    link.addEventListener('focus', () => makeTabStop(link));
    link.addEventListener('click', (event) => {
      event.preventDefault();
      choose(link);
    });
    link.addEventListener('keydown', (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === ' ') choose(link);
      else if (event.key.startsWith('Arrow')) findNeighbour(link, links, event.key)?.focus();
      else return;
      event.preventDefault();
    });
  }
  makeTabStop(links.find((link) => link.classList.contains('bad')) ?? links[0]);
  for (const hint of all('.hint', map)) hint.hidden = false;
}

/** A step off the line of the arrow counts for this many along it. */
const OFF_LINE_COST = 4;

/** The nearest link in the arrow's direction, as they lie on the screen, which differs with its width. */
function findNeighbour(from: HTMLElement, links: readonly HTMLElement[], key: string): HTMLElement | undefined {
  const origin = from.getBoundingClientRect();
  const sign = key === 'ArrowLeft' || key === 'ArrowUp' ? -1 : 1;
  const isSideways = key === 'ArrowLeft' || key === 'ArrowRight';
  const candidates = links.flatMap((link) => {
    const { left, top } = link.getBoundingClientRect();
    const [dx, dy] = [left - origin.left, top - origin.top];
    const [along, off] = isSideways ? [dx, dy] : [dy, dx];
    return sign * along > 1 ? { link, distance: sign * along + OFF_LINE_COST * Math.abs(off) } : [];
  });
  return candidates.sort((a, b) => a.distance - b.distance)[0]?.link;
}
