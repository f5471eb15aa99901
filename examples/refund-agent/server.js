import { listen } from './phone.js';

const { HOST = '127.0.0.1', PORT = '3000' } = process.env;
const { url } = await listen(HOST, Number(PORT));
console.log(`Listening on ${url}`);
