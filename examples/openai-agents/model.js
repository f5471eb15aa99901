/** The model at REALTIME_URL, or else a new stand-in. There is always a URL, since without one the SDK dials OpenAI. */
export async function chooseModel() {
  const { REALTIME_URL, OPENAI_API_KEY } = process.env;
  if (REALTIME_URL) {
    if (!OPENAI_API_KEY) throw new Error('REALTIME_URL is set, so set OPENAI_API_KEY too.');
    return { url: REALTIME_URL, apiKey: OPENAI_API_KEY };
  }
  // Imported late, because it needs devDependencies that a deployed agent does not have.
  const { startStandIn } = await import('./stand-in/server.js');
  return startStandIn();
}
