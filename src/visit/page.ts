import type { Document, DocumentLink, Source } from '../document/document.js';
import { readHtml } from '../document/html.js';
import { isGeneric, isHtml, typesOf } from '../document/media-type.js';
import { outlineOf } from '../document/outline.js';
import { createReaders } from '../document/read.js';
import { messageOf } from '../errors.js';
import { header, headers, mediaTypeOf } from '../fetch/headers.js';
import type { Reply } from '../fetch/reply.js';
import { robotsTags } from '../fetch/robots.js';
import { createMatcher, type Matcher } from '../relevance/matcher.js';
import type { RenderJob, RenderResult } from '../render/job.js';
import { loadPlugins, type Plugin } from '../settings/plugin.js';
import { encodeContent } from '../store/content.js';
import { detectLanguage } from '../text/language.js';
import { identify, sectionOf } from '../url/identity.js';
import { resolveLink } from '../url/resolve.js';
import { hostOf } from '../url/site.js';
import type { Lease, ListingResult, PageResult, Result, VisitSettings } from './lease.js';
import { digestOf, likenessOf, sketchOf } from './likeness.js';
import { LinkResolver, packLinks } from './links.js';

type Render = (job: RenderJob) => Promise<RenderResult>;

/** Turns a reply into all that the coordinator needs to know of it. */
export class ReplyReader {
  readonly #settings: VisitSettings;
  readonly #plugins: Plugin[];
  readonly #render: Render;
  readonly #matcher: Matcher;
  readonly #readers: ReturnType<typeof createReaders>;
  readonly #links: LinkResolver;

  private constructor(settings: VisitSettings, plugins: Plugin[], render: Render, matcher: Matcher) {
    this.#settings = settings;
    this.#plugins = plugins;
    this.#render = render;
    this.#matcher = matcher;
    this.#readers = createReaders(plugins.flatMap((plugin) => plugin.readers ?? []));
    this.#links = new LinkResolver(settings.rootsOnly);
  }

  static async create(settings: VisitSettings, plugins: (string | Plugin)[], render: Render): Promise<ReplyReader> {
    return new ReplyReader(settings, await loadPlugins(plugins), render, createMatcher(settings.focus));
  }

  wants(mediaType: string, url: string): boolean {
    if (this.#settings.htmlOnly) return isHtml(mediaType) || isGeneric(mediaType, url);
    return this.#readers.wants(mediaType, url);
  }

  /** `cookies` are those that the reply set, which its headers no longer hold. */
  async page(lease: Lease, reply: Reply, cookies: string[]): Promise<Result> {
    const { url } = lease;
    const source = sourceOf(url, reply);
    if (this.#settings.htmlOnly) {
      const { sniffed } = typesOf(source);
      if (reply.status !== 200) return { kind: 'failure', reason: `http-${reply.status}` };
      if (!isHtml(sniffed)) return { kind: 'failure', reason: 'content-type', detail: sniffed };
    }
    const plain = await this.#readers.read(source, this.#settings.network.timeout);
    if (plain.listing) return this.sitemap(lease, reply);
    const onward = plain.redirect && resolveLink(plain.redirect, url, plain.charset);
    if (onward && onward !== url) return { kind: 'redirect', target: onward };
    if (!needsBrowser(lease, reply, plain)) return this.#analyse(url, reply, plain);

    const rendered = await this.#render({
      url,
      status: reply.status,
      headers: [...reply.headers, ...cookies.flatMap((cookie) => ['set-cookie', cookie])],
      body: reply.body,
      charset: plain.charset,
      cookie: lease.headers?.cookie,
      authorization: lease.headers?.authorization,
      trusted: lease.trusted ? [hostOf(url), ...this.#settings.privateSeeds] : [],
    });
    if ('redirect' in rendered) {
      const target = resolveLink(rendered.redirect, url);
      return target ? { kind: 'redirect', target } : this.#analyse(url, reply, plain);
    }
    if ('failure' in rendered) {
      const unrendered = { reason: rendered.failure, detail: rendered.detail };
      const result = await this.#analyse(url, reply, plain);
      // Shells are all alike, but the pages in them are not.
      return { ...result, facts: { ...result.facts, digest: undefined, sketch: undefined }, unrendered };
    }
    const built = readHtml({ url, contentType: 'text/html; charset=utf-8', body: Buffer.from(rendered.html) });
    const base = (built.base && resolveLink(built.base, url)) || rendered.url;
    const robots = [...(plain.robots ?? []), ...(built.robots ?? [])];
    const result = await this.#analyse(url, reply, { ...built, base, robots, charset: plain.charset });
    result.facts.rendered = true;
    if (plain.scripted === 'maybe') {
      const moreLinks = built.links.length > plain.links.length;
      result.renderAdded = built.text.length > plain.text.length * 1.1 ? 'text' : moreLinks ? 'links' : 'nothing';
    }
    return result;
  }

  async sitemap({ url }: Lease, reply: Reply): Promise<ListingResult> {
    const { readSitemap } = await import('../document/sitemap.js');
    const { pages, sitemaps } = await readSitemap(sourceOf(url, reply));
    const links = this.#links.resolve(url, { links: pages.map((href) => linkTo(href)) });
    const reading = this.#matcher.read({ url, title: '', text: '', lang: 'und', links });
    return {
      kind: 'listing',
      reading,
      links: packLinks(links),
      sitemaps: sitemaps.flatMap((href) => resolveLink(href, url) ?? []),
    };
  }

  async #analyse(url: string, reply: Reply, document: Document): Promise<PageResult> {
    const { ignoreRobots, network } = this.#settings;
    const { title, text, blocks } = document;
    const tags = ignoreRobots
      ? undefined
      : robotsTags(document.robots ?? [], headers(reply, 'x-robots-tag'), network.userAgent);
    const links = tags?.nofollow ? [] : this.#links.resolve(url, { ...document, links: this.#linksOf(document) });
    const lang = detectLanguage(document, sectionOf(url));
    let judged: number | undefined;
    for (const { judge } of this.#plugins) {
      try {
        const score = await judge?.({ url, title, text, blocks, lang });
        if (score !== undefined) judged ??= Math.min(1, Math.max(0, Number(score) || 0));
      } catch (cause) {
        throw new Error(`the plug-in's judge threw: ${messageOf(cause)}`, { cause });
      }
    }
    const { status, statusText } = reply;
    const canonical = document.canonical && resolveLink(document.canonical, url, document.charset);
    const outline = outlineOf(blocks);
    const content = encodeContent({ text, outline, status, statusText, headers: reply.headers, body: reply.raw });
    return {
      kind: 'page',
      facts: {
        title,
        lang,
        mediaType: mediaTypeOf(reply),
        digest: text ? digestOf(title, content.text) : undefined,
        sketch: sketchOf(url, title, text),
        canonical: canonical && canonical !== url ? identify(canonical).fingerprint : undefined,
        length: text.length,
        bytes: reply.raw.length,
        etag: header(reply, 'etag'),
        lastModified: header(reply, 'last-modified'),
        cut: reply.cut,
        noindex: tags?.noindex || undefined,
        judged,
      },
      reading: this.#matcher.read({ url, title, text, lang, links }),
      links: packLinks(links),
      likeness: likenessOf(url, document),
      content: content.bytes,
    };
  }

  #linksOf({ links, feeds = [], forms = [] }: Document): DocumentLink[] {
    const searches = forms.flatMap(({ action, name, fields }) =>
      this.#settings.queries.map((query) => {
        // Left unencoded but for its delimiters, so that the query goes out in the page's own encoding.
        const pairs = [...fields, [name, query]].map((pair) => pair.map(escapeField).join('='));
        return linkTo(`${action.split(/[?#]/, 1)[0]}?${pairs.join('&')}`, query);
      }),
    );
    const more = this.#settings.feeds ? [...searches, ...feeds.map((href) => linkTo(href))] : searches;
    return more.length > 0 ? [...links, ...more] : links;
  }
}

/** As in a browser, the last Content-Type counts. */
function sourceOf(url: string, reply: Reply): Source {
  return { url, contentType: headers(reply, 'content-type').at(-1) ?? '', body: reply.body };
}

function linkTo(href: string, anchor = ''): DocumentLink {
  return { href, anchor, count: 1, at: -1 };
}

function escapeField(text: string): string {
  return text.replace(/[%&=+#\t\n\r]/g, encodeURIComponent).replaceAll(' ', '+');
}

function needsBrowser({ render, url }: Lease, reply: Reply, { scripted }: Document): boolean {
  if (render === 'never') return false;
  if (scripted === 'surely' || (scripted === 'maybe' && render !== 'surely')) return true;
  // Only a browser can tell what a route shows.
  return (render === 'always' || url.includes('#')) && /html|^$/i.test(header(reply, 'content-type') ?? '');
}
