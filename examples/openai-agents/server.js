import { listen } from './agent.js';
import { chooseModel } from './model.js';

const { HOST = '127.0.0.1', PORT = '3000' } = process.env;
const { url } = await listen(HOST, Number(PORT), await chooseModel());
console.log(`Listening on ${url}`);
