// Transcribes each recording after the first, which loads the model, and prints the words and what they cost.
const { transcribe } = require('../../../dist/lib/api/index.js');

async function main([warmUp, ...paths]) {
  await transcribe(warmUp, { cache: false });
  const before = process.cpuUsage();
  const transcripts = [];
  for (const path of paths) transcripts.push((await transcribe(path, { cache: false })).transcript);
  const { user, system } = process.cpuUsage(before);
  const megabytes = (process.resourceUsage().maxRSS * 1024) / 1e6;
  console.log(JSON.stringify({ transcripts, cpuSec: (user + system) / 1e6, megabytes }));
}

main(process.argv.slice(2));
