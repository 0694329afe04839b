import { crc32, deflateRawSync } from 'node:zlib';
import { readHtml } from '../../dist/document/html.js';

export const sourceOf = (body, contentType = '', url = 'http://example.test/') => ({
  url,
  contentType,
  body: Buffer.from(body),
});

export const readPage = (markup, contentType = 'text/html') => readHtml(sourceOf(markup, contentType));

/** A one-page PDF. `stream` draws the page, and `annotations` are PDF dictionaries. */
export function pdfOf(stream, { filter = '', annotations = '' } = {}) {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Annots [${annotations}]
      /Resources << /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>`,
    `<< /Length ${stream.length} ${filter} >>\nstream\n${stream}\nendstream`,
  ];
  let file = '%PDF-1.4\n';
  let table = 'xref\n0 5\n0000000000 65535 f \n';
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(`${file}${table}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`, 'latin1');
}

/** Little-endian 32-bit words. */
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

function zipOf(files) {
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, plain] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(plain);
    const header = Buffer.concat([
      Buffer.from([20, 0, 0, 0, 8, 0]),
      words(0, crc32(plain), packed.length, plain.length, name.length),
    ]);
    entries.push(words(0x04034b50), header, name, packed);
    directory.push(words(0x02014b50), Buffer.from([20, 0]), header, Buffer.alloc(10), words(offset), name);
    offset += 30 + name.length + packed.length;
  }
  const listing = Buffer.concat(directory);
  const count = Object.keys(files).length;
  return Buffer.concat([
    ...entries,
    listing,
    words(0x06054b50, 0, count * 0x10001, listing.length, offset),
    Buffer.alloc(2),
  ]);
}

/** A Word file with this body, in which the relationship `link` leads to `href`. */
export function docxOf(body, href) {
  const schemas = 'http://schemas.openxmlformats.org';
  const relationships = `${schemas}/officeDocument/2006/relationships`;
  return zipOf({
    'word/document.xml': `<w:document xmlns:w="${schemas}/wordprocessingml/2006/main" xmlns:r="${relationships}"><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="link" Type="${relationships}/hyperlink" Target="${href}"/></Relationships>`,
  });
}
