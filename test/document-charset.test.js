import test from 'ava';
import { readPage } from './support/documents.js';

const RUSSIAN = 'Нефть добывают на севере страны, а перерабатывают на юге.';
const CHINESE = '朱镕基在北京的会议上说，中国的经济发展是一个长期的过程，我们要有信心。';

/** Encodes by reversing the built-in decoder, over all sequences of one and two bytes. */
function encode(text, charset) {
  if (charset === 'utf-8' || charset === 'utf-16le') return Buffer.from(text, charset);
  const decoder = new TextDecoder(charset);
  const table = new Map();
  for (let code = charset === 'gb18030' ? 0xfefe : 0xff; code >= 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    table.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  return Buffer.from([...text].flatMap((char) => table.get(char)));
}

const late = `<style>${'p { margin: 0 } '.repeat(300)}</style>`;

for (const [name, charset, head, header = '', text = RUSSIAN] of [
  ['a header', 'windows-1251', '', '; charset="Windows-1251"'],
  ['a meta tag', 'koi8-r', '<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">'],
  ['a late meta tag', 'ibm866', `${late}<!-- <meta charset=koi8-r> --><meta charset=ibm866>`],
  ['a misspelt meta tag', 'windows-1251', '<meta charset="win-1251">', '', 'Да'],
  ['a misspelt header', 'windows-1251', '', '; charset=cp-1251', 'Да'],
  ['a header that a meta tag contradicts', 'windows-1251', '<meta charset=koi8-r>', '; charset=windows-1251'],
  ['a meta tag, when the header cannot be right', 'koi8-r', '<meta charset=koi8-r>', '; charset=utf-8'],
  ['its bytes, when the header cannot be right', 'utf-8', '', '; charset=iso-8859-1'],
  ['a BOM that the header contradicts', 'utf-16le', '\ufeff', '; charset=koi8-r'],
  ['an XML declaration', 'koi8-r', '<?xml version="1.0" encoding="KOI8-R"?>', '', 'Да'],
  ['the name of its subset', 'gb18030', '<meta charset=gb2312>', '', CHINESE],
  ['nothing', 'utf-8', late],
  ['nothing', 'windows-1251', late],
  ['nothing', 'koi8-r', late],
  ['nothing', 'gb18030', late, '', CHINESE],
]) {
  test(`${charset} is known by ${name}`, (t) => {
    t.is(readPage(encode(`${head}<p>${text}`, charset), `text/html${header}`).text, text);
  });
}

test('UTF-8 that is cut inside a letter is still UTF-8', (t) => {
  const page = readPage(Buffer.from(`<p>${RUSSIAN} Я`).subarray(0, -1));
  t.is(page.charset, 'utf-8');
  t.true(page.text.startsWith(RUSSIAN));
});
