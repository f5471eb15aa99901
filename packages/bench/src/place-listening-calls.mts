// Places calls whose scripts listen, while the recogniser never rests, and prints their worst error.
import { resample } from '@hotato/core';
import { callAgent, type TestCaller, twilioStream } from '@hotato/live';
import { builtInRecogniser, builtInVoice } from '@hotato/speech';
import { measureErrorMs, SOUND } from './timed-calls.js';

const [url, count] = process.argv.slice(2) as [string, string];
const speech = resample(await builtInVoice().speak('I have order 4471, which is a desk lamp for 35 dollars.'), 8000);

async function script(caller: TestCaller): Promise<void> {
  for (let exchange = 0; exchange < 2; exchange++) {
    await caller.say(SOUND);
    await caller.interrupt(SOUND, { after: 1.2 });
    await caller.listen();
  }
}

let isOver = false;
const recognising = (async () => {
  while (!isOver) await builtInRecogniser().recognise(speech);
})();
const calls = await Promise.all(Array.from({ length: Number(count) }, () => callAgent(twilioStream(url), { script })));
isOver = true;
await recognising;
console.log(Math.max(...calls.map(measureErrorMs)));
