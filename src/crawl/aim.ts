import { badInput, type Warn } from '../errors.js';
import type { Focus } from '../relevance/strategy.js';
import type { Plugin } from '../settings/plugin.js';
import type { Settings } from '../settings/settings.js';

const isLatin = (text: string): boolean => !/[^\P{L}\p{Script=Latin}]/u.test(text);

/** Only warnings, since a name such as Java is the same in any language, and one English word may be enough. */
export function warnOfWeakTerms({ topic, languages, related }: Focus, warn: Warn): void {
  const covered = topic?.concepts.filter(({ role }) => role === 'topic' || role === 'below') ?? [];
  const terms = covered.flatMap((concept) => concept.terms.map(({ text }) => text));
  if (terms.length === 0) return;
  const scripts = new Set(terms.map(isLatin));
  const fits = (lang: string): boolean => scripts.has(new Intl.Locale(lang).maximize().script === 'Latn');
  if (languages.length > 0 && !languages.some(fits)) {
    warn(
      `The topic has no term in the script of --lang ${languages}, and terms are not translated: only pages that say "${terms[0]}" or the like will match. Give the topic in that language.`,
    );
  } else if (terms.length === 1 && related.length === 0 && !/^[\w+#.-]+$/.test(terms[0])) {
    warn(
      `The topic has one term, and the English dictionary adds none: pages that never say "${terms[0]}" may be missed. Add a few words that they do use after it, with commas between.`,
    );
  }
}

export function warnOfUnusedStrategies(chosen: string, plugins: Plugin[], warn: Warn): void {
  const [first] = plugins.flatMap(({ strategies = {} }) => Object.keys(strategies));
  if (first) warn(`The strategy is ${chosen}. A plug-in's is used only when it is named: --strategy ${first}`);
}

export function checkAim({ strategy, searchForms, lang }: Settings, hasTopic: boolean, plugins: Plugin[]): void {
  const hasJudge = plugins.some(({ judge }) => judge);
  const needs = 'give --ontology or --topic';
  if (searchForms && !hasTopic) throw badInput(`--search-forms needs a topic to ask for: ${needs}`);
  if (strategy === 'keyword' && !hasTopic) throw badInput(`the keyword strategy needs a topic's words: ${needs}`);
  if (['focused', 'focused-popular'].includes(strategy) && !hasTopic && !hasJudge && lang.length === 0) {
    throw badInput(`the ${strategy} strategy needs something to look for: ${needs} or --lang`);
  }
}
