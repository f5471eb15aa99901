// The floor: the least that any tool which reports a file's hash must do.
const { createHash } = require('node:crypto');
const { openSync, readSync } = require('node:fs');

const file = openSync(process.argv[2], 'r');
const buffer = Buffer.allocUnsafe(1 << 18);
const hash = createHash('sha256');
for (let length = readSync(file, buffer); length > 0; length = readSync(file, buffer))
  hash.update(buffer.subarray(0, length));
console.log(hash.digest('hex'));
