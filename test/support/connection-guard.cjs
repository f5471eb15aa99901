// A preload. It writes each connection that the process tries to CONNECTION_LOG, and refuses all but two kinds:
// to ALLOWED_ADDRESS, and to a loopback server of the process itself. TLS, `fetch` and `ws` all connect through here.
const { appendFileSync } = require('node:fs');
const { Server, Socket } = require('node:net');
const { getEnvironmentData, setEnvironmentData } = require('node:worker_threads');

const { ALLOWED_ADDRESS, CONNECTION_LOG } = process.env;
// A thread, such as the one that paces calls, starts with a copy.
const allowed = getEnvironmentData('allowed') ?? new Set([ALLOWED_ADDRESS]);
setEnvironmentData('allowed', allowed);

const { listen } = Server.prototype;
Server.prototype.listen = function (...args) {
  this.prependOnceListener('listening', () => {
    const { address, port } = this.address();
    if (address === '127.0.0.1') allowed.add(`${address}:${port}`);
  });
  return listen.apply(this, args);
};

function addressOf([target, host]) {
  if (typeof target === 'object') return target.path || `${target.host}:${target.port}`;
  return typeof host === 'string' ? `${host}:${target}` : String(target);
}

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  // `net.connect` passes its arguments on as one array.
  const address = addressOf(args.flat());
  const isAllowed = allowed.has(address);
  appendFileSync(CONNECTION_LOG, `${isAllowed ? 'allowed' : 'refused'} ${address}\n`);
  if (isAllowed) return connect.apply(this, args);
  // As in a real attempt, writes are held back until it fails.
  this.connecting = true;
  setImmediate(() => this.destroy(new Error(`The guard refused a connection to ${address}.`)));
  return this;
};
