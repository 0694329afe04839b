import { errorAt } from '../../text/decode.js';
import type { Source } from '../ontology.js';
import { idOf, type Statements } from './statements.js';

const ESCAPES: Record<string, string> = { n: ' ', t: ' ', W: ' ' };
const STANZA_TYPES: Record<string, string> = { Term: 'Class', Typedef: 'ObjectProperty' };

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, (_, character) => ESCAPES[character] ?? character);
}

/** A value without the `! comment` and the `{modifiers}` that may follow it. */
function bare(value: string): string {
  return value
    .split(/\s!/, 1)[0]
    .trimEnd()
    .replace(/\s\{[^{}=]*=[^{}]*\}$/, '')
    .trim();
}

/** Reads the flat file format of the OBO Foundry into the triples of its OWL form. */
export function readObo({ file, text }: Source, statements: Statements): void {
  let stanza = '';
  let tags: [tag: string, value: string][] = [];
  let line = 0;
  let opened = 0;
  let blanks = 0;

  function state(id: string, tag: string, value: string): void {
    const [first, second] = bare(value).split(/\s+/).map(idOf);
    if (tag === 'name') statements.add(id, 'label', unescaped(bare(value)), '');
    else if (tag === 'is_obsolete') statements.add(id, 'deprecated', first, '');
    else if (tag.endsWith('synonym')) {
      const quoted = /^["“]((?:[^"”\\]|\\.)*)["”]/.exec(value)?.[1];
      statements.add(id, 'hasSynonym', unescaped(quoted ?? bare(value)), '');
    } else if (stanza === 'Typedef') {
      if (tag === 'is_a' || tag === 'xref') statements.add(id, 'subPropertyOf', first);
    } else if (tag === 'is_a' || (tag === 'intersection_of' && !second)) statements.add(id, 'subClassOf', first);
    else if (tag === 'union_of') statements.add(first, 'subClassOf', id);
    else if (second) {
      const restriction = `_:${blanks++}`;
      statements.add(id, 'subClassOf', restriction);
      statements.add(restriction, 'onProperty', first);
      statements.add(restriction, 'someValuesFrom', second);
    }
  }

  function closeStanza(): void {
    if (!(stanza in STANZA_TYPES)) return;
    const id = idOf(bare(tags.find(([tag]) => tag === 'id')?.[1] ?? ''));
    if (!id) throw errorAt(file, opened, `this [${stanza}] has no id.`);
    statements.add(id, 'type', STANZA_TYPES[stanza]);
    for (const [tag, value] of tags) if (tag !== 'id' && !(tag === 'xref' && stanza === 'Term')) state(id, tag, value);
  }

  for (const [whole] of text.matchAll(/[^\n]*\n?/g)) {
    line++;
    const content = whole.trim();
    const header = /^\[(\w+)\]/.exec(content);
    if (header) {
      closeStanza();
      [stanza, tags, opened] = [header[1], [], line];
      continue;
    }
    const tag = /^(id|name|is_obsolete|(?:\w+_)?synonym|is_a|xref|intersection_of|union_of|relationship)\s*:\s*/.exec(
      content,
    );
    if (tag) tags.push([tag[1], content.slice(tag[0].length)]);
  }
  closeStanza();
}
