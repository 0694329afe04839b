import { headers } from '../fetch/headers.js';
import type { RenderJob } from './job.js';

// Every intercepted request costs a round trip, so scripts and data are left alone.
const INTERCEPTED = ['Document', 'Image', 'Font', 'Media', 'Ping', 'Other'] as const;

type Pattern = { resourceType: (typeof INTERCEPTED)[number] | 'Fetch' } | { urlPattern: string };

/** Which of a page's requests the tab decides on. */
export function patternsOf({ url, authorization }: RenderJob): Pattern[] {
  const { origin, protocol } = new URL(url);
  const patterns: Pattern[] = INTERCEPTED.map((resourceType) => ({ resourceType }));
  // Prefetches come among these. The proxy refuses them for less, but cannot see into TLS.
  if (protocol === 'https:') patterns.push({ resourceType: 'Fetch' });
  if (authorization) patterns.push({ urlPattern: `${origin}/*` });
  return patterns;
}

/** Icons and prefetched pages come as `Other`, and so do the scripts of workers, which are needed. */
export function isUnwanted(resourceType: string, sent: Record<string, string>): boolean {
  return /^(Image|Font|Media|Ping|Prefetch)$/.test(resourceType) || 'Sec-Purpose' in sent || /^image/.test(sent.Accept);
}

/** Of a reply's headers the browser needs only the cookies: the body is already decompressed, and known to be a page. */
export function headersOf(job: RenderJob): { name: string; value: string }[] {
  const declared = /charset=([^;]+)/i.exec(headers(job, 'content-type').join(';'))?.[1];
  const encoding = job.charset ?? declared;
  return [
    { name: 'content-type', value: encoding ? `text/html; charset=${encoding}` : 'text/html' },
    ...headers(job, 'set-cookie').map((value) => ({ name: 'set-cookie', value })),
  ];
}
