import { BlockList, isIP } from 'node:net';

/** IANA's special-purpose IPv4 blocks that are not reachable across the internet, and multicast. */
const PRIVATE_V4 = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.0.2.0/24',
  '192.88.99.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '198.51.100.0/24',
  '203.0.113.0/24',
  '224.0.0.0/3',
];

/** The IPv6 prefixes of 96 bits that carry an IPv4 address (mapped, NAT64), and are as private as it is. */
const V4_CARRIERS = ['::ffff:', '64:ff9b::'];

function blocks(subnets: string[]): BlockList {
  const list = new BlockList();
  for (const subnet of subnets) {
    const [network, bits] = subnet.split('/');
    list.addSubnet(network, Number(bits), 'ipv6');
  }
  return list;
}

const routable = blocks(['2000::/3', ...V4_CARRIERS.map((prefix) => `${prefix}0.0.0.0/96`)]);
const reserved = blocks([
  '2001::/23',
  '2001:db8::/32',
  '2002::/16',
  '3fff::/20',
  ...PRIVATE_V4.flatMap((subnet) => {
    const [network, bits] = subnet.split('/');
    return V4_CARRIERS.map((prefix) => `${prefix}${network}/${96 + Number(bits)}`);
  }),
]);

/** A host as sockets take it: an IPv6 address has no brackets. */
export function unbracketed(hostname: string): string {
  return hostname.startsWith('[') ? hostname.slice(1, -1) : hostname;
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}

/** A host as URLs write it. */
export function bracketed(hostname: string): string {
  return hostname.includes(':') && !hostname.startsWith('[') ? `[${hostname}]` : hostname;
}

/** One spelling for each host: `0x7f.1`, `2130706433` and `127.0.0.1.` are all `127.0.0.1`. */
export function canonicalHost(hostname: string): string {
  const parsed = URL.parse(`http://${bracketed(hostname)}`)?.hostname ?? hostname;
  return unbracketed(parsed).replace(/\.$/, '');
}

export function isLocalhostName(name: string): boolean {
  return name === 'localhost' || name.endsWith('.localhost');
}

/** Whether an IP address is anything but a public one. What is no address at all counts as private. */
export function isPrivateAddress(address: string): boolean {
  const family = isIP(address);
  const v6 = family === 4 ? `::ffff:${address}` : address;
  return family === 0 || !routable.check(v6, 'ipv6') || reserved.check(v6, 'ipv6');
}

/** Whether a URL's hostname is this machine, judged without DNS. The unspecified address leads here too. */
export function isLoopbackHost(hostname: string): boolean {
  const host = canonicalHost(hostname);
  return isIP(host) ? /^(127\.|0\.0\.0\.0$|::1?$|::ffff:7f..:[^:]+$)/.test(host) : isLocalhostName(host);
}

/** Whether a URL's hostname is a private literal or `localhost`, judged without DNS. */
export function isPrivateHost(hostname: string): boolean {
  const host = canonicalHost(hostname);
  return isIP(host) ? isPrivateAddress(host) : isLocalhostName(host);
}
