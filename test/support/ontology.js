import { writeFileSync } from 'node:fs';
import { ontology } from 'ontocrawl';
import { scratch } from './command.js';

export function saved(t, content, name = 'topic.txt') {
  const file = scratch(t, name);
  writeFileSync(file, content);
  return file;
}

/** What the library says of a file with this content, and the warnings that it gave. */
export async function describe(t, content, { name, ...options } = {}) {
  const warnings = [];
  const result = await ontology(saved(t, content, name), {
    ...options,
    onWarning: (warning) => warnings.push(warning),
  });
  return { ...result, warnings };
}

export const drawn = ({ paths }) => paths.map((path) => path.join(' > '));

export const termsOf = ({ terms }, role) => terms.flatMap((concept) => (concept.role === role ? concept.terms : []));
