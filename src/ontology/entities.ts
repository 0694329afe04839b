import { badInput, type Warn } from '../errors.js';
import { errorAt } from '../text/decode.js';
import { LIMITS, lineAt, type Source } from './ontology.js';

const REFERENCE = /&([^\s&;#<]{1,100});/g;
const DTD_TOKEN = /<!--|<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')?|"[^"]*"|'[^']*'|[[\]>]/g;

/** The entities that the DOCTYPE at `start` declares (an external one has no value), and where it ends. */
function readDoctype(text: string, start: number): { values: Map<string, string | undefined>; end?: number } {
  const values = new Map<string, string | undefined>();
  const tokens = new RegExp(DTD_TOKEN);
  tokens.lastIndex = start;
  let inside = false;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    if (token[0] === '<!--') tokens.lastIndex = text.indexOf('-->', token.index) + 1 || text.length;
    else if (token[0] === '[' || token[0] === ']') inside = token[0] === '[';
    else if (token[0] === '>' && !inside) return { values, end: tokens.lastIndex };
    else if (token[1] && !values.has(token[1])) values.set(token[1], token[2] ?? token[3]);
  }
  return { values };
}

/**
 * Writes out the entities of the DOCTYPE at `start`, and removes it. Lines keep their numbers.
 * Each of our three XML parsers has its own gaps and limits here, so none of them is shown a DOCTYPE.
 */
export function expandEntities({ file, text }: Source, start: number, warn: Warn): string {
  const { values, end } = readDoctype(text, start);
  const fail = (cause: string): Error => errorAt(file, lineAt(text, start), cause);
  if (end === undefined) throw fail('the DOCTYPE is never closed.');
  const expanded = new Map<string, string>();

  function expand(reference: string, name: string, depth: number): string {
    const known = values.has(name) ? expanded.get(name) : reference;
    if (known !== undefined) return known;
    if (depth > LIMITS.nesting) throw fail(`the entity ${reference} contains itself, or nests past the limit.`);
    const declared = values.get(name);
    if (declared === undefined) warn(`${file}: the external entity ${reference} is not read.`);
    const tooLong = `the entity ${reference} expands to over ${LIMITS.entityCharacters} characters, which is the limit.`;
    if (declared && declared.length > LIMITS.entityCharacters) throw fail(tooLong);
    const value = (declared ?? '').replace(REFERENCE, (inner, innerName) => expand(inner, innerName, depth + 1));
    if (value.length > LIMITS.entityCharacters) throw fail(tooLong);
    expanded.set(name, value.replaceAll('\n', ' ').replaceAll('"', '&quot;').replaceAll("'", '&apos;'));
    return expand(reference, name, depth);
  }

  const body = text.slice(end);
  const allowed = Math.min(LIMITS.bytes, Math.max(text.length * LIMITS.entityGrowth, 1_000_000));
  let length = text.length;
  for (const [reference, name] of body.matchAll(REFERENCE)) {
    length += expand(reference, name, 0).length - reference.length;
    if (length > allowed)
      throw badInput(`${file}: its entities expand to over ${allowed} characters, which is the limit.`);
  }
  const blank = text.slice(start, end).replace(/[^\n]+/g, '');
  return text.slice(0, start) + blank + body.replace(REFERENCE, (reference, name) => expand(reference, name, 0));
}
