import { BlockList, isIPv6, SocketAddress } from 'node:net';
import type { Packet } from './packet.js';

export interface RtpAddress {
  readonly address: string;
  readonly port: number;
}

const PRIVATE_NETWORKS = [
  '10.0.0.0/8',
  '100.64.0.0/10',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  'fc00::/7',
];

const nameFamily = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');
const isSamePlace = (one: RtpAddress | undefined, other: RtpAddress): boolean =>
  one?.address === other.address && one.port === other.port;

function isPrivate(address: string): boolean {
  const networks = new BlockList();
  for (const [network = '', bits] of PRIVATE_NETWORKS.map((each) => each.split('/')))
    networks.addSubnet(network, Number(bits), nameFamily(network));
  return networks.check(address, nameFamily(address));
}

/**
 * Where the agent's audio comes from, and where the caller's must go. An agent behind NAT names a private address that
 * nobody can reach, so the first host to send a run of audio then stands for it (RFC 4961).
 */
export class FarEnd {
  #named: RtpAddress | undefined;
  #mayBeBehindNat = false;
  #heard: RtpAddress | undefined;
  #candidate: (RtpAddress & Pick<Packet, 'source' | 'sequence'>) | undefined;

  /** An agent that sends from another port than it named is behind NAT or has two sockets, and nothing shows which. */
  get destinations(): RtpAddress[] {
    const [named, heard] = [this.#named, this.#heard];
    if (!named || !heard || isSamePlace(named, heard)) return named ? [named] : [];
    return heard.address === named.address ? [named, heard] : [heard];
  }

  name({ address, port }: RtpAddress): void {
    // An IPv6 address has many spellings.
    const named = { address: isIPv6(address) ? new SocketAddress({ address, family: 'ipv6' }).address : address, port };
    if (isSamePlace(this.#named, named)) return;
    [this.#named, this.#heard, this.#mayBeBehindNat] = [named, undefined, isPrivate(named.address)];
  }

  /** Whether whatever comes from there is the agent's doing. */
  isAgent(from: RtpAddress): boolean {
    return isSamePlace(this.#named, from) || isSamePlace(this.#heard, from);
  }

  /** Whether audio from there is the agent's. */
  admit({ address, port }: RtpAddress, { source, sequence }: Packet): boolean {
    const [from, last] = [{ address, port }, this.#candidate];
    const isKnownHost = address === this.#named?.address || address === this.#heard?.address;
    if (!isKnownHost) {
      if (this.#heard || (this.#named && !this.#mayBeBehindNat)) return false;
      this.#candidate = { ...from, source, sequence };
      if (!isSamePlace(last, from) || last?.source !== source || last.sequence === sequence) return false;
    }
    this.#heard = from;
    return true;
  }
}
