/** `part-of`: the child is part of the parent. `has-a`: the parent has the child. */
export type Relation = 'is-a' | 'part-of' | 'has-a';

export interface Term {
  text: string;
  lang?: string;
}

export interface Concept {
  id: string;
  label: string;
  /** Every way to name the concept, the label first. In a `Topic`, a concept below the topic may have none left. */
  terms: Term[];
  /** Words that point to another sense. */
  not: string[];
  parents: { id: string; relation: Relation }[];
}

/** `topic`: asked for. `below`: covered by it. `path`: on a knowledge path above it. `sibling`: off the path, beside it. */
export type Role = 'topic' | 'below' | 'path' | 'sibling';

export interface TopicConcept extends Concept {
  role: Role;
  /** Steps from the nearest topic concept; for a sibling, that of the path concept that it hangs from. */
  distance: number;
}

/** The part of an ontology that steers a crawl. Plain data: it is stored, and sent to workers. */
export interface Topic {
  name: string;
  /** Parents name only concepts in this list. Terms that would mislead a crawl are already left out. */
  concepts: TopicConcept[];
  /** Knowledge paths as concept ids, each from a root down to a topic concept, shortest first. */
  paths: string[][];
}
