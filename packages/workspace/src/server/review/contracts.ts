import { shellWord } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { html, type Markup, renderSnippet } from '@hotato/report/html';
import { linkTo } from '../parts.js';
import type { Visit } from '../view.js';

export const FOLDER = 'contracts';

export function toCommand({ query: { agent, release }, store }: Visit): string {
  const flags = Object.entries({ agent, release }).map(([name, value]) =>
    value ? ` --${name} ${shellWord(value)}` : '',
  );
  return hotatoCommand(`fleet contract create --labelled${flags.join('')} --out ${FOLDER}${store.flags}`);
}

/** The download and the command give the same contracts, so of the filters only the agent and the release count. */
export function renderContractsPanel(visit: Visit): Markup {
  const { agent, release } = visit.query;
  const scope = [agent && ` of ${agent}`, release && ` in release ${release}`];
  return html`<section>
    <h2>Contracts</h2>
    <div class="panel contracts">
      <p>Each moment${scope} that is labelled yield, hold or respond becomes a contract, with the caller's turns that led to it.
      <a href="${linkTo({ path: '/contracts.zip', query: { agent, release } })}">Download them as a zip</a>, and unpack it in your project.</p>
      ${renderSnippet({ title: 'Or write them there with this command', language: 'sh', code: toCommand(visit) })}
    </div>
  </section>`;
}
