import { within } from '../time-limit.js';
import type { Document, DocumentReader, Source } from './document.js';
import { readHtml } from './html.js';
import { isGeneric, isHtml, typesOf } from './media-type.js';
import { UnreadableError } from './unreadable.js';

export interface Readers {
  /** Whether a body of this media type is worth downloading. */
  wants(mediaType: string, url: string): boolean;
  /** Throws an `UnreadableError` if no reader takes the content, and any other error if it is damaged. */
  read(source: Source, timeLimitMs: number): Document | Promise<Document>;
}

function builtInReaders(timeLimitMs: number): DocumentReader[] {
  const reader = (types: RegExp, read: DocumentReader['read']): DocumentReader => ({
    accepts: (mediaType) => types.test(mediaType),
    read,
  });
  const isolated = (format: 'pdf' | 'docx') => async (source: Source) =>
    (await import('./isolated.js')).readIsolated(format, source.body, timeLimitMs);
  return [
    { accepts: isHtml, read: readHtml },
    reader(/^text\/(?:plain|markdown|x-markdown)$/, async (source) =>
      (await import('./plain-text.js')).readPlainText(source),
    ),
    reader(/^application\/(?:x-)?pdf$/, isolated('pdf')),
    reader(/^application\/vnd\.openxmlformats-officedocument\.wordprocessingml\.document$/, isolated('docx')),
    reader(/^(?:text|application)\/(?:(?:x-)?(?:rss|atom|rdf)\+)?xml$/, async (source) =>
      (await import('./feed.js')).readXml(source),
    ),
  ];
}

/** Fills in what a reader left out: each line of a text without blocks is a paragraph. */
function complete(part: Partial<Document>): Document {
  const { title = '', text = '', links = [] } = part;
  const blocks =
    part.blocks ??
    Array.from(text.matchAll(/\S.*/g), ({ 0: line, index }) => ({
      kind: 'paragraph' as const,
      level: 0,
      start: index,
      end: index + line.length,
    }));
  // A reader written in JavaScript may give no more than the hrefs.
  const isWhole = links.every(
    ({ anchor, count, at }) => anchor !== undefined && count !== undefined && at !== undefined,
  );
  const defaults = { anchor: '', count: 1, at: -1 };
  return { ...part, title, text, blocks, links: isWhole ? links : links.map((link) => ({ ...defaults, ...link })) };
}

/** Chooses a reader for each response: the user's own first, then the built-in ones. */
export function createReaders(extra: DocumentReader[]): Readers {
  const known = [...extra, ...builtInReaders(0)];
  return {
    wants: (mediaType, url) => isGeneric(mediaType, url) || known.some((reader) => reader.accepts(mediaType, url)),
    read(source, timeLimitMs) {
      const { declared, sniffed } = typesOf(source);
      const own = extra.find((reader) => reader.accepts(declared, source.url) || reader.accepts(sniffed, source.url));
      const reader = own ?? builtInReaders(timeLimitMs).find((builtIn) => builtIn.accepts(sniffed, source.url));
      if (!reader) throw new UnreadableError(`no reader for ${sniffed}`);
      const part = reader.read(source);
      if (!(part instanceof Promise)) return complete(part);
      // The built-in readers keep the limit themselves.
      return within(own ? timeLimitMs : 0, part.then(complete)).then(
        (document) => document ?? Promise.reject(new Error(`not read within ${timeLimitMs / 1000} s`)),
      );
    },
  };
}
