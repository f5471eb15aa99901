const { readFileSync, writeSync } = require('node:fs');

// On Linux, maxRSS starts from the peak of the process that spawned this one.
const peakKb = () =>
  process.platform === 'linux'
    ? /VmHWM:\s+(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;

if (require('node:worker_threads').isMainThread) process.on('exit', () => writeSync(2, String(1024 * peakKb())));
