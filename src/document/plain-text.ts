import { decode } from './charset.js';
import type { Document, Source } from './document.js';
import { addressesIn, anchorOf, distinctLinks } from './links.js';
import { TextBuilder } from './text-builder.js';

/** Blank lines separate paragraphs; in a file without any, line breaks do. The first line is the title. */
export function readPlainText(source: Source): Document {
  const { text: written, charset } = decode(source, 'text');
  const lines = written.replace(/\r\n?/g, '\n').trim();
  const paragraphs = lines.split(/\n[ \t]*\n/);
  const builder = new TextBuilder();
  for (const paragraph of paragraphs.length > 1 ? paragraphs : lines.split('\n')) builder.add(paragraph);
  const { text, blocks } = builder;
  return { title: anchorOf(lines.split('\n', 1)[0]), text, blocks, links: distinctLinks(addressesIn(text)), charset };
}
