// Log-odds. They were fitted together over many topics, rich and bare, and rounded: see docs/method.md.

/** What the ontology, and WordNet through it, says of a page. */
export const PAGE_WEIGHTS = {
  base: -2.6,
  terms: 0.5,
  loneTerms: 0.4,
  distinctTerms: 2.7,
  title: 1,
  folder: 2,
  opening: 0.4,
  lead: 0.8,
  relatedWords: 0.4,
  distinctRelatedWords: 0.3,
  relatedOpening: 0.9,
  associatedWords: 0.3,
  trail: 0.4,
  aboutThePath: -1.4,
  offThePath: -3,
  siblings: -1.2,
  otherSense: -9,
  otherSenseInTitle: -2,
  linkList: -1.7,
  length: -0.7,
  usualDensity: -0.7,
  topicDensity: -0.8,
};

/** What the crawl has learned. These grow from nothing as the vocabulary earns trust. */
export const LEARNED_WEIGHTS = { trust: 0, ontology: -0.4, closeness: 2.2, likeness: 1.9, section: 1.3 };

/** What speaks for a link. Those that start with `search` fade as pages on topic are found. */
export const LINK_WEIGHTS = {
  base: -3,
  topicInName: 0.5,
  topicItself: 0.4,
  topicInFolder: 4.8,
  relatedWord: 1.5,
  associatedWord: 0.9,
  wholeName: 2.1,
  path: 0.3,
  qualifier: 0,
  sibling: -1,
  otherSense: -5,
  termsNearby: 0.3,
  bestLinkingPage: 1.5,
  warmLinkingPages: 0.6,
  unknownName: 1.2,
  placeName: -1.5,
  kindredName: 0.7,
  searchPath: 1,
  searchTrail: 2.3,
  searchNearby: 0.5,
  searchWarmth: -0.7,
  searchOffTopicLinks: 0,
  searchDepth: -0.3,
  onTopicShare: 2.3,
  offTopicLinks: -1.1,
  neighbours: 0.6,
  hub: 1.3,
  vocabulary: 1.3,
  sectionRecord: 1.5,
  shapeRecord: 1.1,
  endingRecord: 1.4,
  classRecord: 1.9,
};
export const K = { warm: 0.4, word: 0.2, section: 0.3, bias: 0.3, trust: 3, half: 100, fade: 0.02 };
