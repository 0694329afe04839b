import { fstatSync } from 'node:fs';
import type { CrawlOptions } from '../index.js';
import { warn } from './print.js';

/** Of `--topic animal > bird`, a shell hands over the first word, and sends the output to a file named by the last. */
export function warnOfRedirect({ topic = [], ontology }: Pick<CrawlOptions, 'topic' | 'ontology'>): void {
  const last = [topic].flat().at(-1);
  if (ontology || !last || /[\s>→]/.test(last) || !fstatSync(1).isFile() || fstatSync(2).isFile()) return;
  warn(`The topic is just "${last}", and the output goes to a file. A path needs quotes: --topic "${last} > …".`);
}
