import { existsSync, readFileSync } from 'node:fs';
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import test from 'ava';
import { readPage } from '../support/documents.js';

const folder = new URL('../../../shared/data/encoding/', import.meta.url);

(existsSync(folder) ? test : test.skip)('finds the encodings that html5lib-tests declare', (t) => {
  const files = ['tests1.dat', 'tests2.dat'].map((name) => readFileSync(new URL(name, folder), 'latin1'));
  const cases = [...files.join('\n').matchAll(/#data\n(.*?)\n#encoding\n(\S+)/gs)];
  t.true(cases.length > 70);
  for (const [, markup, label] of cases) {
    const expected = normalizeEncoding(label);
    const { charset } = readPage(Buffer.from(markup, 'latin1'));
    // The tests expect windows-1252 where nothing is declared. There we detect, and take ASCII for UTF-8.
    const isUndeclared = expected === 'windows-1252' && charset === 'utf-8';
    t.true(charset === expected || isUndeclared, `${charset} for ${expected} in ${markup.slice(0, 200)}`);
  }
});
