import type { Topic } from '../ontology/topic.js';
import type { Focus } from './strategy.js';

/** What a crawl will look for. Made once, and stored with the crawl. */
export async function createFocus(topic: Topic | undefined, languages: string[]): Promise<Focus> {
  if (!topic) return { languages, related: [] };
  const { widen } = await import('./widening.js');
  return { topic, languages, ...widen(topic) };
}
