// Log-odds. They were fitted together over many topics, rich and bare, and rounded: see docs/method.md.

/** What the ontology, and WordNet through it, says of a page. */
export const PAGE_WEIGHTS = {
  base: -2.9,
  terms: 0.7,
  loneTerms: 0.5,
  distinctTerms: 2.1,
  title: 1,
  folder: 2,
  opening: 0.9,
  lead: 1.1,
  relatedWords: 0.6,
  distinctRelatedWords: 0.2,
  relatedOpening: 1,
  associatedWords: 0.4,
  trail: 0.6,
  siblings: -1.6,
  linkList: -1.8,
  length: -1,
  topicDensity: -1,
};

/** Signs that a page uses the topic's name in another sense. These were set, not fitted. */
export const VETO_WEIGHTS = { otherSense: -12, otherSenseInTitle: -3, offThePath: -8 };

/** What the crawl has learned. These grow from nothing as the vocabulary earns trust. */
export const LEARNED_WEIGHTS = { trust: 0.3, ontology: -0.6, closeness: 3, likeness: 2.2, section: 2.1, plenty: 0.5 };

/** What speaks for a link. Those that start with `search` fade as pages on topic are found. */
export const LINK_WEIGHTS = {
  base: -4,
  topicInName: 0.8,
  topicItself: 0.5,
  topicInFolder: 3.8,
  relatedWord: 1.6,
  associatedWord: 1,
  wholeName: 2.2,
  path: 0.3,
  qualifier: 0.5,
  sibling: -1,
  otherSense: -5,
  termsNearby: 0.4,
  bestLinkingPage: 2.2,
  warmLinkingPages: 1.4,
  unknownName: 1.1,
  placeName: -0.8,
  kindredName: 1.1,
  relatedFolder: 2.1,
  searchPlace: 0.7,
  searchOffTopicLinks: -1.5,
  searchPath: 2.1,
  searchTrail: 1.8,
  onTopicShare: 1.9,
  offTopicLinks: -1.1,
  manyOffTopicLinks: -0.3,
  neighbours: 0.9,
  hub: 2.2,
  vocabulary: 1.9,
  sectionRecord: 1.2,
  endingRecord: 2,
  classRecord: 1.8,
};
