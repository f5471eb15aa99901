// Runs in plain Node and as a Jest test. Prints the median time of one loadCall and one matcher, once warm.
const { writeSync } = require('node:fs');
const { loadCall } = require('../../../dist/lib/api/index.js');
const matchers = require('../../../dist/lib/matchers/index.js');

function measure(expect) {
  expect.extend(matchers);
  const times = Array.from({ length: 600 }, () => {
    const start = performance.now();
    expect(loadCall('clip.wav')).toYield();
    return (performance.now() - start) / 1000;
  });
  writeSync(1, String(times.slice(200).sort((one, other) => one - other)[200]));
}

if (typeof test === 'function') test('matcher', () => measure(expect), 60_000);
else measure(require('expect').expect);
