// Usage: node decoder.mjs FORMAT FROM FOLDER. Prints what `decodeFile` returns.
import type { CompressedFormat } from '../format.js';
import { decodeFile } from './decode-file.mjs';

const [format, from, to] = process.argv.slice(2) as [CompressedFormat, string, string];
console.log(JSON.stringify(await decodeFile(format, from, to)));
