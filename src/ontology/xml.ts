import { createRequire } from 'node:module';
import { badInput, messageOf } from '../errors.js';
import { errorAt } from '../text/decode.js';
import { LIMITS, lineAt, type Source, TOO_DEEP } from './ontology.js';

// Its CommonJS build is one file, which loads far quicker than the forty of the other.
const { XMLParser, XMLValidator }: typeof import('fast-xml-parser') = createRequire(import.meta.url)('fast-xml-parser');

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
  /** Where the start tag is in the source. */
  index: number;
}

type ParsedNode = Record<string | symbol, unknown>;

const POSITION = XMLParser.getMetaDataSymbol() as symbol;

function toElements(nodes: ParsedNode[]): XmlElement[] {
  return nodes.flatMap((node) => {
    const name = Object.keys(node).find((key) => key !== ':@' && key !== '#text');
    if (name === undefined) return [];
    const inside = node[name] as ParsedNode[];
    return {
      name,
      attributes: (node[':@'] ?? {}) as Record<string, string>,
      children: toElements(inside),
      text: inside.map((child) => child['#text'] ?? '').join(''),
      index: (node[POSITION] as { startIndex: number }).startIndex,
    };
  });
}

/** The validator's message, or a plainer one for the slips that beginners make. */
function explain(message: string, line: string): string {
  if (/=\s*[“”„‘’«»]|="[^"]*[“”][\s/>]*$/.test(line))
    return 'an attribute has curly quotes. Use straight ones: label="Java".';
  if (message.includes("char '&'")) return 'a bare "&" is not allowed in XML. Write "&amp;".';
  if (/=[^"'\s]/.test(line) && /attribute/i.test(message)) return 'an attribute\'s value needs quotes: label="Java".';
  if (message.startsWith("Invalid '["))
    return `the file ends before these tags are closed: ${message
      .match(/"[^"]+"/g)
      ?.slice(-5)
      .join(', ')}.`;
  return `malformed XML. ${message}`;
}

export function checkWellFormed({ file, text }: Source): void {
  // Blank lines before the declaration are against the rules, but harmless.
  const start = text.search(/\S/);
  const verdict = XMLValidator.validate(text.slice(start));
  if (verdict === true) return;
  const { msg, line } = verdict.err;
  const at = msg.startsWith("Invalid '[") ? lineAt(text, text.trimEnd().length) : line + lineAt(text, start) - 1;
  throw errorAt(file, at, explain(msg, text.split('\n', at).at(-1) ?? ''));
}

export function parseXml({ file, text }: Source): XmlElement[] {
  const parser = new XMLParser({
    preserveOrder: true,
    captureMetaData: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    ignorePiTags: true,
    ignoreDeclaration: true,
    parseTagValue: false,
    trimValues: false,
    htmlEntities: true,
    maxNestedTags: LIMITS.nesting,
  });
  try {
    return toElements(parser.parse(text));
  } catch (error) {
    const cause = messageOf(error);
    throw badInput(`${file}: ${/nested tags/i.test(cause) ? TOO_DEEP : `malformed XML. ${cause}`}`);
  }
}
