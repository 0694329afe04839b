import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** The pages of an article-extraction benchmark, each with the text that it should give. */
export function loadArticles(folder) {
  const truth = JSON.parse(readFileSync(join(folder, 'ground-truth.json'), 'utf8'));
  return readdirSync(join(folder, 'html')).map((file) => {
    const { url, articleBody } = truth[file.split('.')[0]];
    const bytes = readFileSync(join(folder, 'html', file));
    const body = file.endsWith('.gz') ? gunzipSync(bytes) : bytes;
    return { expected: articleBody, source: { url, contentType: 'text/html; charset=utf-8', body } };
  });
}

function shingles(text) {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const count = words.length === 0 ? 0 : Math.max(1, words.length - 3);
  return Array.from({ length: count }, (_, index) => words.slice(index, index + 4).join(' '));
}

function compare(expected, text) {
  const [wanted, found] = [shingles(expected), shingles(text)];
  const left = new Map();
  for (const shingle of wanted) left.set(shingle, (left.get(shingle) ?? 0) + 1);
  let shared = 0;
  for (const shingle of found) {
    if (left.get(shingle) > 0) shared++;
    left.set(shingle, (left.get(shingle) ?? 0) - 1);
  }
  return { precision: shared / (found.length || 1), recall: shared / (wanted.length || 1) };
}

/** Compares four-word shingles as multisets, averages precision and recall over the pages, and takes their F1. */
export function scoreTexts(articles, texts) {
  const scores = articles.map(({ expected }, index) => compare(expected, texts[index]));
  const mean = (key) => scores.reduce((sum, score) => sum + score[key], 0) / scores.length;
  const [precision, recall] = [mean('precision'), mean('recall')];
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall || 1) };
}
