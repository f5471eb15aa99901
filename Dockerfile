# The team workspace. docs/reference/hosting.md says how to run it.

FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts --no-audit --no-fund \
  && npm run build \
  && npm pack --ignore-scripts \
  && npm install --global --prefix /opt/hotato --ignore-scripts --no-audit --no-fund ./hotato-*.tgz

FROM node:22-bookworm-slim
COPY --from=build /opt/hotato /opt/hotato
ENV PATH=/opt/hotato/bin:$PATH
ENV HOTATO_FLEET_HOME=/data
# A new volume takes the owner and mode of this folder.
RUN install --directory --owner 1000 --group 1000 --mode 700 /data
VOLUME /data
WORKDIR /data
USER 1000:1000
EXPOSE 8321

# Every route needs the token, so 401 is the answer of a server that is up and guarded.
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8321/').then(({ status }) => process.exit(status === 401 ? 0 : 1))"]

ENTRYPOINT ["hotato"]
# A published port reaches the container's own address, and not its loopback.
CMD ["serve", "--host", "0.0.0.0", "--no-open"]
