import type { LookupAddress, SrvRecord } from 'node:dns';
import { lookup, Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import type { SipServer } from './address.js';

/** Each may take ten seconds to give no answer. */
const MAX_HOPS = 3;

export interface Hop {
  readonly host: string;
  readonly port: number;
}

interface Dns {
  resolveSrv(name: string): Promise<SrvRecord[]>;
  lookup(name: string): Promise<LookupAddress[]>;
}

const SYSTEM: Dns = {
  resolveSrv: (name) => new Resolver({ timeout: 1500, tries: 1 }).resolveSrv(name),
  lookup: (name) => lookup(name, { all: true }),
};

/** The IP addresses and ports to try, in order. There are none if the name is unknown. */
export async function lookUpHops({ host, port, transport, hasPort }: SipServer, dns = SYSTEM): Promise<Hop[]> {
  if (isIP(host)) return [{ host, port }];
  const service = transport === 'tls' ? '_sips._tcp' : `_sip._${transport}`;
  // A name of one part, such as localhost or a container's, has no records to wait for.
  const records = hasPort || !host.includes('.') ? [] : await dns.resolveSrv(`${service}.${host}`).catch(() => []);
  const named = records
    .filter(({ name }) => name && name !== '.')
    .sort((one, other) => one.priority - other.priority || other.weight - one.weight)
    .slice(0, MAX_HOPS);
  const hops = await Promise.all(
    (named.length > 0 ? named : [{ name: host, port }]).map(async (target) => {
      const found = await dns.lookup(target.name).catch(() => []);
      // Many servers whose name has an IPv6 address take SIP on IPv4 alone.
      found.sort((one, other) => one.family - other.family);
      return found.map(({ address }, rank) => ({ host: address, port: target.port, rank }));
    }),
  );
  return hops
    .flat()
    .sort((one, other) => one.rank - other.rank)
    .slice(0, MAX_HOPS)
    .map((hop) => ({ host: hop.host, port: hop.port }));
}
