import { fuzz, mutateJson, mutateText } from '@hotato/base/testing';
import { listMoments } from '@hotato/workspace';
import { describeEachDatabase, findPages, serveInProcess } from '@hotato/workspace/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { record, timed } from '../../packages/workspace/src/testing/checks.js';
import { CALLS, ingestFiles } from '../support/workspace.js';

const DAYS = ['2026-03-02', '0000-01-01', '0001-01-01', '9999-12-31'];
const NUMBERS = ['1', '7', '731', '2147483648', '9007199254740991'];
const toCursor = (text) => Buffer.from(text).toString('base64url');
const VALUES = {
  ...{ agent: ['support'], release: ['v1', 'v2'], base: ['v1'], origin: ['real'], kind: ['barge-in'] },
  ...{ status: ['all'], severity: ['critical'], show: ['critical', 'failing'], format: ['json'] },
  ...{
    search: ['dea%f_!'],
    actor: ['dana'],
    action: ['call.ingest'],
    subject: ['v1'],
    all: ['fixed'],
    moment: ['m-1'],
  },
  ...{ day: DAYS, since: DAYS, until: DAYS, from: ['0', '1.5', '6.9999999'], to: ['2', '1e-9', '1e9'] },
  ...{ days: NUMBERS, page: NUMBERS, part: NUMBERS, limit: NUMBERS, before: NUMBERS },
  after: ['2026-03-02T10:00:00.000Z~call-1', ...['-1.5 2 m-1', '1e308 -1e308 m-1', '1e-400 5e-324 m-1'].map(toCursor)],
};

/** Mostly valid, or the first bad value would keep the others from being read. */
const vary = (...samples) => fc.oneof({ arbitrary: fc.constantFrom(...samples), weight: 2 }, mutateText(...samples));
const queries = fc
  .array(fc.oneof(...Object.entries(VALUES).map(([name, samples]) => fc.tuple(fc.constant(name), vary(...samples)))), {
    maxLength: 5,
  })
  .map((pairs) => new URLSearchParams(pairs).toString());

/** Any answer will do, but a fault of the server's own, or a page that shows a number which is none. */
async function expectSound(response) {
  const body = await response.text();
  expect(response.status, body).toBeLessThan(500);
  if (response.headers.get('content-type')?.includes('html')) expect(body).not.toMatch(/\bNaN\b/);
}

describeEachDatabase('the server answers or refuses', (database) => {
  async function serve() {
    const store = await database.open();
    const ids = await ingestFiles(store, { 'deaf.wav': CALLS['deaf.wav'] }, { release: 'v1' });
    for (const release of ['v1', 'v2']) await record(store, release, [timed('a', 'fail')], { agent: 'support' });
    const [moment] = (await listMoments(store)).moments;
    return {
      site: serveInProcess(store),
      audio: `/conversation/${ids['deaf.wav']}/audio`,
      moment: `/review/${moment.id}`,
    };
  }

  test('any address, range or body', async () => {
    const { site, audio, moment } = await serve();
    const paths = [
      ...new Set([...(await findPages(site)).values(), audio, moment, `${moment}/card`, '/contracts.zip']),
    ];
    const addresses = fc.tuple(vary(...paths), queries).map(([path, query]) => `/${path.slice(1)}?${query}`);
    await fuzz(addresses, async (address) => expectSound(await site.request(address)), {
      examples: [
        ...DAYS.flatMap((day) => [`/health?until=${day}`, `/health?since=${day}`, `/health?until=${day}&days=731`]),
        ...VALUES.after.flatMap((after) => [`/review?after=${after}`, `/calls?after=${after}`]),
        `/activity?before=${NUMBERS.at(-1)}`,
        `${audio}?from=6.9999999`,
        `${audio}?to=1e-9`,
      ],
    });

    const toHeader = (text) => text.replace(/[^ -~]/g, '%');
    const whole = Buffer.from(await (await site.request(`${audio}?to=1`)).arrayBuffer());
    await fuzz(
      vary('bytes=0-99', 'bytes=43-45', 'bytes=-500', 'bytes=1001-', 'bytes=0-1,5-9', 'bytes=-0').map(toHeader),
      async (range) => {
        const response = await site.request(`${audio}?to=1`, { headers: { range } });
        expect([200, 206, 416]).toContain(response.status);
        if (response.status === 416) return;
        const [start = 0, last = whole.length] = response.headers.get('content-range')?.match(/\d+/g).map(Number) ?? [];
        expect(Buffer.from(await response.arrayBuffer()).equals(whole.subarray(start, last + 1))).toBe(true);
      },
      { runs: 30 },
    );

    const fields = {
      decision: 'yield',
      version: 0,
      note: 'Heard it.',
      what: 'note',
      name: 'Zoë',
      next: '/review',
      token: 'x',
    };
    const form = (type, body) => fc.record({ type: fc.constant(type), body });
    const bodies = fc.oneof(
      form(
        'application/json',
        mutateJson(fields).map((value) => JSON.stringify(value)),
      ),
      form('application/json', mutateText(JSON.stringify(fields))),
      form('application/x-www-form-urlencoded', mutateText(new URLSearchParams(fields).toString())),
      form(
        'multipart/form-data; boundary=b',
        mutateText('--b\r\nContent-Disposition: form-data; name="note"\r\n\r\nHeard.\r\n--b--\r\n'),
      ),
    );
    const routes = fc.constantFrom('/reviewer', ...['decision', 'note', 'undo'].map((name) => `${moment}/${name}`));
    await fuzz(
      fc.tuple(routes, bodies, vary('dana', 'Zo%C3%AB').map(toHeader)),
      async ([path, { type, body }, name]) =>
        expectSound(
          await site.request(path, {
            method: 'POST',
            body,
            headers: { 'content-type': type, 'x-hotato-reviewer': name },
          }),
        ),
      { runs: 50, examples: [['/reviewer', { type: 'application/json', body: '{"name":"\\ud800"}' }, 'dana']] },
    );
  });
});
