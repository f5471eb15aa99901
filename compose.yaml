# The team workspace. docs/reference/hosting.md says how to run it.
name: hotato

services:
  hotato:
    build: .
    ports:
      # Without the address, Docker would open the port to the whole network, past most firewalls.
      - 127.0.0.1:8321:8321
    volumes:
      - data:/data
    environment:
      # Each is passed on only if it is set.
      - HOTATO_SERVE_TOKEN
      - HOTATO_DATABASE_URL
    restart: unless-stopped
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

  # A local model for the judge, at the address where hotato looks for one. The workspace itself does not use it.
  judge:
    image: ollama/ollama
    profiles:
      - judge
    ports:
      - 127.0.0.1:11434:11434
    volumes:
      - judge-models:/root/.ollama
    restart: unless-stopped

volumes:
  data:
  judge-models:
