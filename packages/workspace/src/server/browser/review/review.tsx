// The script of the Review page. Without it the page shows one moment, which can be heard and not labelled.
import { render } from 'preact';
import { Bar } from './bar.js';
import { Desk } from './desk.js';
import { returnFocusAfterClicks } from './focus.js';
import { Help } from './help.js';
import { listenForKeys } from './keys.js';
import { Pen } from './pen.js';
import { List, Statuses } from './side.js';
import { MomentStage } from './stage.js';

function mount(root: HTMLElement): void {
  const desk = new Desk(JSON.parse(root.dataset.start as string), root.querySelector('article'), draw);
  const tools = { desk, pen: new Pen(desk) };

  function draw(): void {
    render(
      <>
        <div class="desk-top">
          <Statuses {...tools} />
          <Help {...tools} />
        </div>
        <div class="desk-main">
          <MomentStage {...tools} />
          <Bar {...tools} />
        </div>
        {desk.queue.moments.length > 0 && <List {...tools} />}
      </>,
      root,
    );
  }

  root.replaceChildren();
  draw();
  desk.prepare();
  listenForKeys(tools);
  returnFocusAfterClicks(root, desk);
}

document.querySelectorAll<HTMLElement>('.desk').forEach(mount);
