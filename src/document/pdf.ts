import { getDocumentProxy } from 'unpdf';
import type { Document, DocumentLink } from './document.js';
import { addressesIn, anchorOf, distinctLinks } from './links.js';
import { TextBuilder } from './text-builder.js';

/** A stretch of one line, as a PDF page places it. */
interface Run {
  str: string;
  hasEOL: boolean;
  width: number;
  height: number;
  transform: number[];
}

/** A gap between lines of more than this many times their height starts a paragraph. */
const PARAGRAPH_GAP = 1.6;

function paragraphsOf(runs: Run[]): string[] {
  const paragraphs = [''];
  let previous: Run | undefined;
  for (const run of runs) {
    if (run.str.trim() !== '') {
      const gap = previous ? Math.abs(previous.transform[5] - run.transform[5]) : 0;
      if (previous && gap > PARAGRAPH_GAP * Math.max(previous.height, run.height)) paragraphs.push('');
      previous = run;
    }
    paragraphs[paragraphs.length - 1] += run.hasEOL ? `${run.str}\n` : run.str;
  }
  // The end of a line may split a word, with a hyphen or, in Chinese, without one.
  return paragraphs.map((text) => text.replace(/(?<=\p{Ll})-\n(?=\p{Ll})|(?<=\p{sc=Han})\n(?=\p{sc=Han})/gu, ''));
}

function textUnder([left, bottom, right, top]: number[], runs: Run[]): string {
  const covered = runs.filter(
    ({ transform: [, , , , x, y], width }) => y >= bottom - 2 && y < top && x < right && x + width > left,
  );
  return covered.map(({ str }) => str).join('');
}

export async function readPdf(body: Uint8Array): Promise<Partial<Document>> {
  const pdf = await getDocumentProxy(new Uint8Array(body), { verbosity: 0 });
  try {
    const builder = new TextBuilder();
    const mentions: Omit<DocumentLink, 'count'>[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const runs = (await page.getTextContent()).items.filter((item) => 'str' in item);
      const [at] = paragraphsOf(runs).map((paragraph) => builder.add(paragraph));
      for (const { url, unsafeUrl, rect } of await page.getAnnotations()) {
        const href: unknown = url ?? unsafeUrl;
        if (typeof href === 'string') mentions.push({ href, anchor: textUnder(rect, runs), at });
      }
      page.cleanup();
    }
    const { text, blocks } = builder;
    const { Title } = (await pdf.getMetadata()).info as { Title?: unknown };
    const title = anchorOf((typeof Title === 'string' && Title.trim()) || text.split('\n', 1)[0]);
    return { title, text, blocks, links: distinctLinks([...mentions, ...addressesIn(text)]) };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
