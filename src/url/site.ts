// These take URLs as `resolveLink` writes them, and only cut strings: they run for every link.
import { createRequire } from 'node:module';

const hostStart = (url: string): number => url.indexOf(':') + 3;

function pathStart(url: string): number {
  const slash = url.indexOf('/', hostStart(url));
  return slash < 0 ? url.length : slash;
}

/** `https://example.org:8443` */
export function originOf(url: string): string {
  return url.slice(0, pathStart(url));
}

/** `example.org:8443`; a scheme's own port is not written. */
export function hostOf(url: string): string {
  return url.slice(hostStart(url), pathStart(url));
}

/** `example.org`, or `[::1]` */
export function hostnameOf(url: string): string {
  const host = hostOf(url);
  const colon = host.indexOf(':', host.indexOf(']') + 1);
  return colon < 0 ? host : host.slice(0, colon);
}

/** The host and port, with `www.` folded into the bare host. */
export function siteOf(url: string): string {
  const host = hostOf(url);
  return host.startsWith('www.') && host.includes('.', 4) ? host.slice(4) : host;
}

/** The path and the query: what a server is asked for. */
export function targetOf(url: string): string {
  const hash = url.indexOf('#');
  return url.slice(pathStart(url), hash < 0 ? url.length : hash) || '/';
}

let suffixes: typeof import('tldts') | undefined;

/** The registrable domain: `msu.ru` for `cs.msu.ru`, but `a.github.io` for itself. An IP address is its own domain. */
export function domainOf(hostname: string): string {
  if (!isDomainName(hostname)) return hostname;
  suffixes ??= createRequire(import.meta.url)('tldts') as typeof import('tldts');
  return suffixes.getDomain(hostname, { allowPrivateDomains: true, extractHostname: false }) ?? hostname;
}

/** A URL's registrable domain. An address or a bare name has none, so there the port tells sites apart too. */
export function domainPlaceOf(url: string): string {
  const hostname = hostnameOf(url);
  return isDomainName(hostname) ? domainOf(hostname) : hostOf(url);
}

export function isDomainName(hostname: string): boolean {
  return hostname.includes('.') && !/\.\d+$/.test(hostname);
}
