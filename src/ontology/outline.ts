import { parse } from 'node:path';
import { badInput, type Warn } from '../errors.js';
import { errorAt, isUndecoded, SAVE_AS_UTF8 } from '../text/decode.js';
import { childIndex, closingLinks } from './dag.js';
import {
  addParent,
  distinctTerms,
  fold,
  LIMITS,
  newConcept,
  type Ontology,
  type Source,
  term,
  tidy,
} from './ontology.js';
import type { Concept } from './topic.js';

const BULLET = /^(?:[-*+–—]\s+|[•◦▪‣·●○■]\s*|(?:\d+\.)+\d+\s+|(?:\d+\.)*\d+[.)]\s+|[a-z][.)]\t|o\t)(?:\[[ xX]\]\s+)?/;
/** "animal > bird", but not "age > 65", nor within quotes or a comment. */
const PATH = /^[^"“«#]*\p{L} ?(?:[-=]?>|→) ?\p{L}/u;
const LONGEST_LINE = 5000;

interface Item {
  line: number;
  /** Only the order of ranks matters: a greater one lies deeper. */
  rank: number;
  /** Its rank to one who sees wider tabs. */
  wideRank: number;
  text: string;
}

function indentOf(line: string, tab = 4): number {
  let width = 0;
  for (const space of /^\s*/.exec(line)?.[0] ?? '')
    width += space === '\t' ? tab - (width % tab) : space === '\u3000' ? 2 : 1;
  return width;
}

/** The lines that hold concepts. In Markdown, headings do too, and the prose between lists does not. */
function* items({ file, text }: Source): Generator<Item> {
  const isMarkdown = /\.(md|markdown)$/i.test(file) || /^#{2,6} +[^\s#]/m.test(text);
  const lines = text
    .replace(/^---\n[\s\S]*?\n---\n|<!--[\s\S]*?(-->|$)/g, (hidden) => hidden.replace(/[^\n]+/g, ''))
    .split('\n');
  const hasHeadings = isMarkdown && /^#+ /m.test(text);
  // "-volcano" and then "--lava", where the number of dashes gives the level.
  const countsDashes = /^[ \t]*--+ ?\p{L}/mu.test(text);
  const hasLists = lines.some((line) => BULLET.test(line.trimStart()));
  for (const [index, whole] of lines.entries()) {
    const line = index + 1;
    if (whole.length > LONGEST_LINE)
      throw errorAt(file, line, `the line is over ${LONGEST_LINE} characters, which is the limit.`);
    const content = whole.trim();
    const heading = isMarkdown ? /^(#{1,6})\s+(.*?)(?:\s#+)?$/.exec(content) : null;
    const bullet = (BULLET.exec(content) ?? /^-+ ?(?=\p{L})/u.exec(content))?.[0] ?? '';
    const isSentence = (isMarkdown || hasLists) && /^>|[.!?。]$/.test(content) && /\s|。/.test(content);
    const isProse = !bullet && (isSentence || (hasHeadings && hasLists));
    if (heading) yield { line, rank: heading[1].length - 7, wideRank: heading[1].length - 7, text: heading[2] };
    else if (/[\p{L}\p{N}\uFFFD]/u.test(content) && !/^(#|\/\/|```)/.test(content) && !isProse) {
      // "1.2.1" gives the level where there is no indentation.
      const level = bullet.match(countsDashes ? /\.\d|-/g : /\.\d/g)?.length ?? 0;
      yield {
        line,
        rank: indentOf(whole) + level,
        wideRank: indentOf(whole, 8) + level,
        text: content.slice(bullet.length),
      };
    }
  }
}

function warnOfMixedIndents(file: string, all: Item[], warn: Warn): void {
  const doubtful = all.find(
    ({ rank, wideRank }, at) =>
      at > 0 && Math.sign(rank - all[at - 1].rank) !== Math.sign(wideRank - all[at - 1].wideRank),
  );
  if (doubtful)
    warn(
      `${file}, line ${doubtful.line}: tabs and spaces are mixed, so its level is in doubt. A tab is taken as 4 spaces.`,
    );
}

/** "Java *: JVM, JDK, not island" as its names, and whether a star marks it as the topic. */
function readNames(text: string): { names: string[]; not: string[]; isTarget: boolean } {
  const plain = text
    .split(/\s(?:#|\/\/)\s/, 1)[0]
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/(\*\*|__|`|\*(?=\p{L}))(.+?)\1/gu, '$2');
  const names: string[] = [];
  const not: string[] = [];
  let isTarget = false;
  // After "not:", the rest of the line is what the concept is not.
  const [wanted, ...unwanted] = plain.split(/(?<=[\s,;(])(?:not|не):/i);
  for (const [part, isUnwanted] of [
    [wanted, false],
    [unwanted.join(','), true],
  ] as const) {
    for (const [cell] of part
      .replace(/\s[-–—/]\s|\s\(|\)(?=\s*(?:$|[,;:*]))/g, ',')
      .matchAll(/\s*"[^"]*"|\s*“[^”]*”|\s*«[^»]*»|[^,;:|=\t，；：、（）]+/g)) {
      const starred = /^\*|\*$/.test(tidy(cell));
      const name = tidy(tidy(cell).replace(/^[*"“«]+|["”»*]+$/g, ''));
      const denied = names.length > 0 ? /^(?:not |не |[!-])(.+)/i.exec(name)?.[1] : undefined;
      isTarget ||= starred;
      if (name) (isUnwanted || denied ? not : names).push(denied ?? name);
    }
  }
  return { names, not, isTarget };
}

/** Reads an indented outline: a concept a line, then its synonyms. A name that comes again gains a parent. */
export function readOutline(source: Source, warn: Warn): Ontology {
  const { file } = source;
  const byName = new Map<string, Concept>();
  const lastLine = new Map<string, number>();
  const targets = new Set<string>();
  const open: { rank: number; concept: Concept }[] = [];
  const all = [...items(source)];
  warnOfMixedIndents(file, all, warn);
  for (const { line, rank, text } of all) {
    if (isUndecoded(text)) throw errorAt(file, line, `this line ${SAVE_AS_UTF8}`);
    if (/^(https?:\/\/|<[/\w])/i.test(text)) {
      throw errorAt(
        file,
        line,
        'this is no concept, and the file is in no format that ontocrawl reads: XML, an outline, OWL, SKOS or OBO.',
      );
    }
    if (PATH.test(text)) {
      throw errorAt(file, line, 'this is a path. Put each concept on a line of its own, indented under its parent.');
    }
    const { names, not, isTarget } = readNames(text);
    if (names.length === 0) throw errorAt(file, line, 'the line names no concept.');
    const concept = byName.get(fold(names[0])) ?? newConcept(names[0], names[0]);
    byName.set(fold(names[0]), concept);
    lastLine.set(concept.id, line);
    concept.terms.push(...names.map((name) => term(name)));
    concept.not.push(...not);
    if (isTarget) targets.add(concept.id);
    while ((open.at(-1)?.rank ?? -Infinity) >= rank) open.pop();
    const parent = open.at(-1)?.concept;
    // A title often repeats the first concept.
    if (parent && parent !== concept) addParent(concept, parent.id, 'is-a');
    if (open.push({ rank, concept }) > LIMITS.nesting)
      throw errorAt(file, line, `the outline nests over ${LIMITS.nesting} deep, which is the limit.`);
  }
  if (byName.size === 0) throw badInput(`${file} is empty: it names no concept.`);
  for (const concept of byName.values()) concept.terms = distinctTerms(concept.terms);
  const concepts = new Map([...byName.values()].map((concept) => [concept.id, concept]));
  for (const { trail, from, child } of closingLinks(childIndex(concepts), concepts.keys())) {
    const cycle = [...trail.slice(from), child].join(' → ');
    throw errorAt(
      file,
      lastLine.get(child) ?? 1,
      `"${child}" closes a cycle: ${cycle}. A concept cannot be its own ancestor.`,
    );
  }
  return { name: parse(file).name, format: 'outline', targets: [...targets], concepts };
}
