import { BlockList, isIP } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { badInput, messageOf } from '../errors.js';
import { canonicalHost, isLoopbackHost, portOf } from './address.js';
import type { Proxies } from './reply.js';

type Environment = Record<string, string | undefined>;

const UNUSABLE = 'unusable:';

/** The messages never repeat the value, which may hold a password. */
function proxyUrl(value: string, source: string): string {
  const url = URL.parse(value.includes('://') ? value.trim() : `http://${value.trim()}`);
  if (url && url.protocol !== 'http:' && url.protocol !== 'https:') {
    const kind = url.protocol.startsWith('socks') ? 'a SOCKS proxy' : 'an unknown kind of proxy';
    throw badInput(`${source} names ${kind}; give an HTTP proxy, such as http://proxy.example:3128`);
  }
  // An "@" past the host means that a password's "/", "?" or "#" ended the host early.
  if (!url || `${url.pathname}${url.search}${url.hash}`.includes('@')) {
    throw badInput(
      `${source} is not a proxy URL; write it as http://user:password@proxy.example:3128, with any "/", "?" or "#" in the password percent-encoded`,
    );
  }
  return url.href;
}

/** The proxies that `--proxy` names or, without it, the usual variables. */
export function proxiesFrom(flag: string | undefined, env: Environment): Proxies {
  if (flag !== undefined) {
    const proxy = proxyUrl(flag, '--proxy');
    return { http: proxy, https: proxy, explicit: true };
  }
  const variable = (name: string): string | undefined => {
    const source = [name, name.toUpperCase()].find((spelling) => env[spelling]?.trim());
    try {
      return source && proxyUrl(env[source] ?? '', source);
    } catch (error) {
      // A variable is often set for other programs, so it is a fault only once a URL needs it.
      return UNUSABLE + encodeURIComponent(messageOf(error));
    }
  };
  return {
    http: variable('http_proxy') ?? variable('all_proxy'),
    https: variable('https_proxy') ?? variable('all_proxy'),
    bypass: env.no_proxy || env.NO_PROXY,
    explicit: false,
  };
}

type HostTest = (host: string, port: number) => boolean;

/** An entry of `NO_PROXY`: `*`, a domain with its subdomains, an address, either with a port, or a CIDR block. */
function bypassTest(entry: string): HostTest {
  if (entry === '*') return () => true;
  const [network, bits] = entry.split('/');
  const family = isIP(network);
  if (family && /^\d+$/.test(bits) && Number(bits) <= (family === 4 ? 32 : 128)) {
    const block = new BlockList();
    block.addSubnet(network, Number(bits), family === 4 ? 'ipv4' : 'ipv6');
    return (host) => isIP(host) === family && block.check(host, family === 4 ? 'ipv4' : 'ipv6');
  }
  const [, name = entry, onlyPort] = (!family && /^(.+):(\d+)$/.exec(entry)) || [];
  const domain = canonicalHost(name.replace(/^\*?\./, ''));
  return (host, port) => (host === domain || host.endsWith(`.${domain}`)) && (!onlyPort || Number(onlyPort) === port);
}

export type ProxyChoice = (secure: boolean, hostname: string, port: number) => URL | undefined;

/** Which proxy, if any, leads to a host. */
export function proxyChoice({ http, https, bypass = '', explicit }: Proxies): ProxyChoice {
  const [forPlain, forSecure] = [http, https].map((proxy) => (proxy ? new URL(proxy) : undefined));
  const bypasses = (bypass.match(/[^\s,]+/g) ?? []).map(bypassTest);
  return (secure, hostname, port) => {
    const proxy = secure ? forSecure : forPlain;
    if (!proxy || explicit) return proxy;
    const host = canonicalHost(hostname);
    return isLoopbackHost(host) || bypasses.some((matches) => matches(host, port)) ? undefined : proxy;
  };
}

/** Why a variable's proxy cannot be used, if so. A request that needs it fails, and never goes out directly. */
export function proxyFault({ protocol, pathname }: URL): string | undefined {
  return protocol === UNUSABLE ? decodeURIComponent(pathname) : undefined;
}

/** Refuses seeds that need a proxy which cannot be used. */
export function checkProxies(proxies: Proxies, seeds: string[]): void {
  if (![proxies.http, proxies.https].some((proxy) => proxy?.startsWith(UNUSABLE))) return;
  const choose = proxyChoice(proxies);
  for (const seed of seeds) {
    const url = new URL(seed);
    const proxy = choose(url.protocol === 'https:', url.hostname, portOf(url));
    const fault = proxy && proxyFault(proxy);
    if (fault) throw badInput(fault);
  }
}

export function proxyCredentials({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const pair = Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`);
  return { 'Proxy-Authorization': `Basic ${pair.toString('base64')}` };
}

export function proxyRefusal(status: number): string {
  return status === 407 ? 'the proxy wants a valid user name and password (407)' : `the proxy answered ${status}`;
}
