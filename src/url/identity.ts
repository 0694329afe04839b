import { hashOf } from '../text/hash.js';
import { urlKey } from './key.js';
import { domainOf, domainPlaceOf } from './site.js';

/** 64 bits that stand for a string: among ten million, two share one in one crawl out of 370,000. */
export type Fingerprint = [high: number, low: number];

export function fingerprintOf(key: string): Fingerprint {
  return [hashOf(key) | 0, hashOf(key, 0x2545f491) | 0];
}

/** A URL to request, and the fingerprint that all its spellings share. */
export interface Target {
  url: string;
  fingerprint: Fingerprint;
}

export function identify(url: string, ignoredParams?: string[]): Target {
  return { url, fingerprint: fingerprintOf(urlKey(url, ignoredParams)) };
}

/** The front page of a URL's registrable domain. It is one target whatever the scheme and port. */
export function rootOf(url: string): Target {
  const { protocol, hostname, port } = new URL(url);
  const domain = domainOf(hostname);
  // Many domains answer only with `www.`, so a link that has it keeps it.
  const www = hostname === `www.${domain}` ? 'www.' : '';
  return { url: `${protocol}//${www}${domain}${port && `:${port}`}/`, fingerprint: fingerprintOf(domainPlaceOf(url)) };
}

/** A URL's origin and first folder, within which a site's pages tend to be alike. */
export function sectionOf(url: string): string {
  return /^[^/]*\/\/[^/]*(?:\/[^/?#]*(?=\/))?/.exec(url)?.[0] ?? url;
}
