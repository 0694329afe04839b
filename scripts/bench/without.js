// Preloaded into a crawl, this takes out the part of the method that WITHOUT names.
import { Nouns } from '../../dist/ontology/wordnet.js';
import { LEARNED_WEIGHTS, LINK_WEIGHTS } from '../../dist/relevance/weights.js';

function silence(weights, names) {
  for (const name of Object.keys(weights)) if (names.test(name)) weights[name] = 0;
}

const PARTS = {
  learning() {
    silence(LEARNED_WEIGHTS, /./);
    silence(LINK_WEIGHTS, /^vocabulary$|Record$/);
  },
  WordNet() {
    Nouns.prototype.offsetsOf = () => [];
    silence(LINK_WEIGHTS, /^(unknownName|placeName|kindredName|searchPlace|classRecord)$/);
  },
  'linking pages'() {
    silence(LINK_WEIGHTS, /LinkingPage|TopicLinks$|^(onTopicShare|neighbours|hub|searchTrail)$/);
  },
};
PARTS[process.env.WITHOUT]();
