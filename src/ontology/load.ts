import { existsSync } from 'node:fs';
import { badInput, type Warn } from '../errors.js';
import { rootIds } from './dag.js';
import { resolveTopics } from './find.js';
import { neighbourhood } from './neighbourhood.js';
import type { Ontology } from './ontology.js';
import type { Topic } from './topic.js';
import { readTypedPaths } from './typed-path.js';

export interface TopicChoice {
  /** A file, or the name of a bundled ontology. */
  ontology?: string;
  /** Ids or labels in the ontology. Without one, paths such as "computer > programming > java". */
  topic?: string[];
}

/** The ontology, and the ids of the concepts that the user or the file chose in it. */
export async function openOntology(
  { ontology: file, topic = [] }: TopicChoice,
  warn: Warn,
): Promise<{ ontology: Ontology; asked: string[] }> {
  const misplaced = topic.find((name) => /\.(txt|md|xml|owl|rdf|ttl|obo)$/i.test(name) && existsSync(name));
  if (misplaced) throw badInput(`${misplaced} is a file. --topic takes a concept, and --ontology a file.`);
  const ontology =
    file === undefined ? readTypedPaths(topic) : await (await import('./read.js')).readOntology(file, warn);
  return {
    ontology,
    asked: file !== undefined && topic.length > 0 ? resolveTopics(ontology, topic, file) : ontology.targets,
  };
}

/** What of a neighbourhood a crawl is given. What users wrote themselves is never weakened. */
export async function forCrawl(ontology: Ontology, near: Topic, asked: string[]): Promise<Topic> {
  return ontology.labelCounts ? (await import('./steering.js')).steering(ontology, near, asked) : near;
}

/** What steers a crawl, or undefined when the user named neither an ontology nor a topic. */
export async function loadTopic(choice: TopicChoice, warn: Warn): Promise<Topic | undefined> {
  if (choice.ontology === undefined && !choice.topic?.length) return undefined;
  const { ontology, asked } = await openOntology(choice, warn);
  const topics = asked.length > 0 ? asked : rootIds(ontology.concepts);
  if (asked.length === 0 && ontology.format === 'ontocrawl') {
    const advice = `Choose a concept with --topic, or name one in the file: <ontology target="${topics[0]}">.`;
    throw badInput(`${choice.ontology} names no target. ${advice}`);
  }
  if (asked.length === 0) warn(`With no --topic, all of ${choice.ontology} is the topic.`);
  return forCrawl(ontology, neighbourhood(ontology, topics), asked);
}
