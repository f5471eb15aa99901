// Places calls at once in a process of its own, and prints their worst error and its peak memory.
import { type TransportName, transportTo } from '@hotato/live';
import { measureErrorMs, placeTimedCall, SCRIPTS } from './timed-calls.js';

const [name, url, count, length] = process.argv.slice(2) as [TransportName, string, string, keyof typeof SCRIPTS];
// Each is scored as it ends, while the others go on.
const errors = await Promise.all(
  Array.from({ length: Number(count) }, () =>
    placeTimedCall(transportTo(url, name), SCRIPTS[length]).then(measureErrorMs),
  ),
);
console.log(Math.max(...errors), process.resourceUsage().maxRSS / 1000);
