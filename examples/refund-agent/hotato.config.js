import { defineConfig, otlp, twilioStream } from 'hotato';

const { PORT = '3000', OTLP_PORT = '4318' } = process.env;

export default defineConfig({
  agent: twilioStream(`ws://127.0.0.1:${PORT}`),
  server: { command: 'npm start', port: Number(PORT) },
  evidence: otlp({ port: Number(OTLP_PORT) }),
});
