// The floor of a scan: ffmpeg decodes each file and keeps nothing, on every core.
const { execFile } = require('node:child_process');
const { availableParallelism } = require('node:os');
const { promisify } = require('node:util');

const paths = process.argv.slice(2).values();
async function decodeNext() {
  for (const path of paths)
    await promisify(execFile)('ffmpeg', ['-nostdin', '-v', 'error', '-i', path, '-f', 'null', '-']);
}
for (let core = 0; core < availableParallelism(); core++) decodeNext();
