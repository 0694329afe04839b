import { badInput, type Warn } from '../errors.js';
import { resolveTopics } from './find.js';
import { neighbourhood } from './neighbourhood.js';
import type { Topic } from './topic.js';
import { readTypedPaths } from './typed-path.js';

export interface TopicChoice {
  /** A file, or the name of a bundled ontology. */
  ontology?: string;
  /** Ids or labels in the ontology. Without one, paths such as "computer > programming > java". */
  topic?: string[];
}

/** What steers a crawl, or undefined when the user named neither an ontology nor a topic. */
export async function loadTopic({ ontology: file, topic = [] }: TopicChoice, warn: Warn): Promise<Topic | undefined> {
  if (file === undefined) {
    if (topic.length === 0) return undefined;
    const typed = readTypedPaths(topic);
    return neighbourhood(typed, typed.targets);
  }
  const ontology = await (await import('./read.js')).readOntology(file, warn);
  const topics = topic.length > 0 ? resolveTopics(ontology, topic, file) : ontology.targets;
  if (topics.length === 0) throw badInput(`${file} names no target. Choose a concept with --topic.`);
  return neighbourhood(ontology, topics);
}
