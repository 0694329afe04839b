import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { badInput, type Warn } from '../errors.js';
import { decodeFile } from '../text/decode.js';
import { expandEntities } from './entities.js';
import { LIMITS, type Ontology, type Source } from './ontology.js';
import type { Statements } from './published/statements.js';

const BUNDLED = fileURLToPath(new URL('../../ontologies', import.meta.url));

/** Files that people may bring and we cannot read, by how they begin. */
const UNREADABLE: [RegExp, string][] = [
  [/^(<!doctype html|<html)/i, 'a web page. Download the raw file instead'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer. Fetch the file itself with `git lfs pull`'],
  [/^(\{\\rtf|%PDF)/, 'a formatted document. Save it as plain text'],
  [/^(\[\s*)?\{\s*"/, 'JSON. Convert it to Turtle, RDF/XML or OBO'],
  [
    /^(Prefix|Ontology)(\s*\(\s*(\w*:\s*=|<)|: .*<\w+:)/,
    'OWL in functional or Manchester syntax. Save it as RDF/XML or Turtle',
  ],
];

function locate(name: string): string {
  const bundled = readdirSync(BUNDLED).map((file) => parse(file).name);
  const isFile = existsSync(name) && !statSync(name).isDirectory();
  if (!isFile && bundled.includes(name.toLowerCase())) return join(BUNDLED, `${name.toLowerCase()}.xml`);
  if (name === '-' || existsSync(name)) return name;
  if (/^https?:\/\//i.test(name)) throw badInput('An ontology is read from a file, not from a URL. Download it first.');
  if (/[>→]/.test(name)) throw badInput(`There is no file "${name}". A path goes after --topic: --topic "${name}".`);
  // Windows hides the ending that Notepad adds.
  const meant = ['.txt', '.xml'].map((ending) => name + ending).find(existsSync);
  if (meant) throw badInput(`Cannot read ${name}: there is no such file. Did you mean ${meant}?`);
  throw badInput(`Cannot read ${name}: there is no such file. The bundled ontologies are ${bundled.join(', ')}.`);
}

async function readText(file: string): Promise<string> {
  const path = locate(file);
  const tooBig = badInput(`${file} is over ${LIMITS.bytes / 1e6} MB, which is the limit. Use the part that you need.`);
  if (path !== '-' && statSync(path).size > LIMITS.bytes) throw tooBig;
  let text = '';
  for await (const piece of decodeFile(path)) {
    text += piece;
    if (text.length > LIMITS.bytes) throw tooBig;
  }
  return text.replace(/\r+\n?/g, (breaks) => (breaks.endsWith('\n') ? '\n' : '\n'.repeat(breaks.length)));
}

/** Where the content begins: past spaces, `#` comments, and XML's declaration and comments. */
function contentStart(text: string): number {
  const skipped = /\s+|#.*|<\?[\s\S]*?\?>|<!--[\s\S]*?-->/y;
  let start = 0;
  while (skipped.test(text)) start = skipped.lastIndex;
  return start;
}

function formatOf(head: string): Ontology['format'] {
  if (/^(@prefix|@base|(prefix\s+\S*:|base)\s*<|<[a-z]+:(\/\/|\w+:)[^\s>]*>\s|_:\w+\s+<)/i.test(head)) return 'turtle';
  const root = /^<([\w.:-]+)([^>]*)/.exec(head);
  if (!root) return /^(format-version:|\[(Term|Typedef)\]\s*$)/m.test(head) ? 'obo' : 'outline';
  if (/(^|:)Ontology$/.test(root[1]) && /2002\/07\/owl|2006\/12\/owl/.test(root[2]) && !/rdf:about/.test(root[2]))
    return 'owl-xml';
  return /(^|:)RDF$/.test(root[1]) || root[2].includes('22-rdf-syntax-ns') ? 'rdf-xml' : 'ontocrawl';
}

const PUBLISHED: Record<string, () => Promise<(source: Source, statements: Statements) => void | Promise<void>>> = {
  turtle: async () => (await import('./published/turtle.js')).readTurtle,
  'rdf-xml': async () => (await import('./published/rdf-xml.js')).readRdfXml,
  'owl-xml': async () => (await import('./published/owl-xml.js')).readOwlXml,
  obo: async () => (await import('./published/obo.js')).readObo,
};

/** Reads a file or a bundled ontology, in whichever format its content shows. */
export async function readOntology(file: string, warn: Warn): Promise<Ontology> {
  const source = { file, text: await readText(file) };
  let start = contentStart(source.text);
  for (const [signature, what] of UNREADABLE) {
    if (signature.test(source.text.slice(start, start + 200))) throw badInput(`${file} is ${what}.`);
  }
  if (source.text.startsWith('<!DOCTYPE', start)) {
    source.text = expandEntities(source, start, warn);
    start = contentStart(source.text);
  }
  const isBrokenXml = /^\s*<\?xml/.test(source.text) && !/^<\w/.test(source.text.slice(start, start + 2));
  const format = isBrokenXml ? 'ontocrawl' : formatOf(source.text.slice(start, start + 50_000));
  if (format in PUBLISHED) {
    const [read, { Statements }, { toOntology }] = await Promise.all([
      PUBLISHED[format](),
      import('./published/statements.js'),
      import('./published/concepts.js'),
    ]);
    const statements = new Statements();
    await read(source, statements);
    return toOntology(statements, source, format, warn);
  }
  if (source.text.length > LIMITS.typedCharacters) {
    throw badInput(
      `${file} is over ${LIMITS.typedCharacters / 1e6} MB, which is the limit for an outline or ontocrawl's XML.`,
    );
  }
  if (format === 'outline') return (await import('./outline.js')).readOutline(source, warn);
  return (await import('./own-xml.js')).readOwnXml(source);
}
