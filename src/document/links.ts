import type { DocumentLink } from './document.js';

const LONGEST_ANCHOR = 300;

/** An href without its fragment, unless that is a route; `undefined` if it leads to no other document. */
export function hrefOf(written: string): string | undefined {
  let href = written.trim();
  const hash = href.indexOf('#');
  if (hash >= 0 && href[hash + 1] !== '/' && href[hash + 1] !== '!') href = href.slice(0, hash);
  return href === '' || (href.includes(':') && /^(?:javascript|mailto|tel|data|about):/i.test(href)) ? undefined : href;
}

export function anchorOf(text: string): string {
  const anchor = text.slice(0, LONGEST_ANCHOR).trim();
  return anchor.includes('\n') ? anchor.replace(/\s+/g, ' ') : anchor;
}

/** Merges the links that lead to one document. */
export function distinctLinks(mentions: Iterable<Omit<DocumentLink, 'count'>>): DocumentLink[] {
  const links = new Map<string, DocumentLink>();
  for (const mention of mentions) {
    const href = hrefOf(mention.href);
    if (href === undefined) continue;
    const link = links.get(href) ?? { href, anchor: '', count: 0, at: -1 };
    link.count++;
    link.anchor ||= anchorOf(mention.anchor);
    if (link.at < 0) link.at = mention.at;
    links.set(href, link);
  }
  return [...links.values()];
}

/** The web addresses that are spelled out in a text, less the punctuation that follows them. */
export function addressesIn(text: string): Omit<DocumentLink, 'count'>[] {
  const addresses = text.matchAll(
    /https?:\/\/(?:[^\s<>"«»()[\]\u3000-\u303f\uff00-\uff20]|\([^\s()]{0,200}\)){1,2000}/gi,
  );
  return Array.from(addresses, (match) => ({
    href: match[0].replace(/[.,;:!?'’”*]{1,9}$/, ''),
    anchor: '',
    at: match.index,
  }));
}
