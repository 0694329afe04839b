import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { readHtml } from '../../dist/document/html.js';
import { loadArticles, scoreTexts } from '../support/articles.js';

const folder = fileURLToPath(new URL('../../../shared/data/main-text', import.meta.url));

(existsSync(folder) ? test : test.skip)("finds the main text of Scrapinghub's article-extraction-benchmark", (t) => {
  const articles = loadArticles(folder);
  const documents = articles.map(({ source }) => readHtml(source));
  const texts = documents.map(({ text }) => text);
  const { f1 } = scoreTexts(articles, texts);
  t.true(f1 >= 0.96, `F1 is ${f1}`);
  t.false(documents.some(({ scripted }) => scripted === 'surely'));
});
