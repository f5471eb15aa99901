// The floor: the least that any tool which reports a file's hash must do.
const { createHash } = require('node:crypto');
const { closeSync, openSync, readSync } = require('node:fs');

const buffer = Buffer.allocUnsafe(1 << 18);
const hashes = [];
for (const path of process.argv.slice(2)) {
  const file = openSync(path, 'r');
  const hash = createHash('sha256');
  for (let length = readSync(file, buffer); length > 0; length = readSync(file, buffer))
    hash.update(buffer.subarray(0, length));
  closeSync(file);
  hashes.push(hash.digest('hex'));
}
console.log(hashes.join('\n'));
