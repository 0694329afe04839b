import type { Document } from '../document.js';
import { Attribute, type Attributes } from './attributes.js';
import type { PageLinks } from './links.js';

const ROBOT_RULE = /\b(?:no(?:index|follow|archive)|none|all|index|follow)\b/i;
const NOT_A_ROBOT = /description|keywords|title|author|subject|abstract|viewport|referrer|:/;
const REFRESH = /^\s*([\d.]*)[\s;,]*(?:url\s*=\s*)?(.*)$/is;

/** What `<meta>`, `<link>` and `<base>` say about a page. */
export class Head {
  readonly facts: Pick<Document, 'base' | 'canonical' | 'robots' | 'feeds'> = {};
  refresh: { href: string; seconds: number; withoutScripts: boolean } | undefined;

  noteBase(attributes: Attributes): void {
    if (attributes.has(Attribute.href)) this.facts.base ??= attributes.text(Attribute.href).trim();
  }

  noteMeta(attributes: Attributes, withoutScripts: boolean): void {
    const name = attributes.keyword(Attribute.name) || attributes.keyword(Attribute['http-equiv']);
    if (name === '' || NOT_A_ROBOT.test(name)) return;
    const content = attributes.text(Attribute.content);
    if (name === 'refresh') {
      const [, seconds, target = ''] = REFRESH.exec(content) ?? [];
      const href = target.trim().replace(/^(['"])(.*?)(?:\1.*)?$/s, '$2');
      if (href !== '') this.refresh ??= { href, seconds: Number(seconds), withoutScripts };
    } else if (name === 'robots' || ROBOT_RULE.test(content)) {
      this.facts.robots ??= [];
      this.facts.robots.push([name === 'x-robots-tag' ? 'robots' : name, content]);
    }
  }

  noteLink(attributes: Attributes, links: PageLinks): void {
    const rel = attributes.keyword(Attribute.rel);
    if (rel === 'stylesheet') return;
    const relations = rel.split(/\s+/);
    const href = attributes.text(Attribute.href).trim();
    if (href === '') return;
    const hreflang = attributes.raw(Attribute.hreflang);
    const isAlternate = relations.includes('alternate');
    if (relations.includes('canonical')) this.facts.canonical ??= href;
    else if (isAlternate && /rss|atom/.test(attributes.keyword(Attribute.type))) {
      this.facts.feeds ??= [];
      this.facts.feeds.push(href);
    } else if (relations.includes('next') || (isAlternate && hreflang !== '')) {
      links.add(href, hreflang, attributes.text(Attribute.title));
    }
  }
}
