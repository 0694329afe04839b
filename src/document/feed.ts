import { decode } from './charset.js';
import type { Document, DocumentLink, Source } from './document.js';
import { readHtml } from './html.js';
import { anchorOf, distinctLinks } from './links.js';
import { entryLink, readSitemap, unpack } from './sitemap.js';
import { TextBuilder } from './text-builder.js';
import { UnreadableError } from './unreadable.js';
import { walkXml } from './xml.js';

const SUMMARIES = ['description', 'summary', 'subtitle', 'content', 'encoded'];
const LEAVES = new Set(['title', 'link', 'guid', ...SUMMARIES]);

/** Feeds carry HTML as text. */
function readFragment(html: string): Document {
  return readHtml({ url: '', contentType: 'text/html; charset=utf-8', body: Buffer.from(html) });
}

function plainTitle(title: string): string {
  return anchorOf(/[<&]/.test(title) ? readFragment(title).text : title);
}

/** Reads an RSS or Atom feed, whose entries become headed passages and links, or a sitemap that a page links to. */
export function readXml(packed: Source): Partial<Document> {
  const source = unpack(packed);
  const { text: xml, charset } = decode(source, 'xml');
  const builder = new TextBuilder();
  const mentions: Omit<DocumentLink, 'count'>[] = [];
  let title = '';
  let entry = { title: '', href: '', summary: '' };
  let entries = 0;
  const addSummary = (html: string): void => {
    if (html === '') return;
    const { text, blocks, links } = readFragment(html);
    const starts = blocks.map(({ start, end, kind, level }) => builder.add(text.slice(start, end), kind, level));
    for (const link of links) mentions.push({ ...link, at: starts[0] ?? -1 });
  };

  const root = walkXml(xml, LEAVES, (element) => {
    const { name, text, attributes } = element;
    const parent = element.parent?.name;
    if (name === 'item' || name === 'entry') {
      mentions.push({ href: entry.href, anchor: entry.title, at: builder.add(entry.title, 'heading', 2) });
      addSummary(entry.summary);
      entry = { title: '', href: '', summary: '' };
      entries++;
    } else if (parent === 'item' || parent === 'entry') {
      if (name === 'title') entry.title ||= plainTitle(text);
      else if (SUMMARIES.includes(name) && text.length > entry.summary.length) entry.summary = text;
      else if (name === 'link' || entry.href === '') entry.href = entryLink(element) || entry.href;
    } else if (parent === 'channel' || parent === 'feed') {
      if (name === 'title') title ||= plainTitle(text);
      else if (SUMMARIES.includes(name)) addSummary(text);
      else if (name === 'link' && ['alternate', 'next'].includes(attributes.get('rel') ?? 'alternate')) {
        mentions.push({ href: attributes.get('href') ?? text, anchor: title, at: -1 });
      }
    }
  });

  if (root === 'urlset' || root === 'sitemapindex') {
    const { pages, sitemaps } = readSitemap(source);
    return {
      listing: true,
      links: distinctLinks([...pages, ...sitemaps].map((href) => ({ href, anchor: '', at: -1 }))),
    };
  }
  const isFeed = root === 'rss' || root === 'feed' || (root === 'rdf' && entries > 0);
  if (!isFeed) throw new UnreadableError('XML that is neither a feed nor a sitemap');
  return { title, text: builder.text, blocks: builder.blocks, links: distinctLinks(mentions), charset };
}
