import { defineConfig, twilioStream } from 'hotato';

const PORT = process.env.PORT ?? '3000';

export default defineConfig({
  agent: twilioStream(`ws://127.0.0.1:${PORT}`),
  server: { command: 'npm start', port: Number(PORT) },
});
