import mammoth from 'mammoth';
import type { Document } from './document.js';
import { readHtml } from './html.js';
import { anchorOf } from './links.js';

export async function readDocx(body: Uint8Array): Promise<Partial<Document>> {
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  const { value } = await mammoth
    .convertToHtml({ buffer: Buffer.from(body) }, { convertImage, styleMap: ["p[style-name='Title'] => h1:fresh"] })
    .catch((cause: unknown) => Promise.reject(new Error('damaged, or not a Word file', { cause })));
  const source = { url: '', contentType: 'text/html; charset=utf-8', body: Buffer.from(value) };
  const { title, text, blocks, links } = readHtml(source);
  return { title: title || anchorOf(text.split('\n', 1)[0]), text, blocks, links };
}
