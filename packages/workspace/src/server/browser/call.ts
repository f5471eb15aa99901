// The script of a call's page, beside the player's.
import type { PlayerControls } from '@hotato/report/html';

function listen(player: PlayerControls): void {
  const atSec = Number(new URLSearchParams(location.search).get('at'));
  if (atSec > 0) player.seek(atSec);
  document.addEventListener('keydown', (event) => {
    if (event.key !== ' ' || event.target !== document.body) return;
    event.preventDefault();
    if (!event.repeat) player.toggle();
  });
}

document.querySelectorAll<PlayerControls>('hotato-player').forEach(listen);
