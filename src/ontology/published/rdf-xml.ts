import { RdfXmlParser } from 'rdfxml-streaming-parser';
import { messageOf } from '../../errors.js';
import { errorAt } from '../../text/decode.js';
import { LIMITS, lineAt, type Source, TOO_DEEP } from '../ontology.js';
import { NO_BASE, type Statements } from './statements.js';

export async function readRdfXml({ file, text }: Source, statements: Statements): Promise<void> {
  let depth = 0;
  class Reader extends RdfXmlParser {
    protected override onTag(tag: Parameters<RdfXmlParser['onTag']>[0]): void {
      if (++depth > LIMITS.nesting) throw this.newParseError(TOO_DEEP);
      super.onTag(tag);
    }

    protected override onText(content: string): void {
      // The parser keeps only an element's last piece of text, which after a CDATA section is its indentation.
      if (content.trim() !== '') super.onText(content);
    }

    protected override onCloseTag(): void {
      depth--;
      super.onCloseTag();
    }

    protected override emitTriple(...[subject, predicate, object]: Parameters<RdfXmlParser['emitTriple']>): void {
      statements.addTriple(subject, predicate, object);
    }
  }

  const start = text.search(/\S/);
  const reader = new Reader({ baseIRI: NO_BASE, trackPosition: true, validateUri: false, allowDuplicateRdfIds: true });
  try {
    await new Promise<void>((resolve, reject) => {
      reader.on('error', reject).write(text.slice(start), (error) => (error ? reject(error) : resolve()));
    });
  } catch (error) {
    const message = messageOf(error);
    const [, line, cause] =
      /^(?:Line )?(\d+)(?::| column )\d+: (.*)/s.exec(message) ??
      /^(?:Line )?(\d+)/.exec(reader.newParseError('').message) ??
      [];
    throw errorAt(
      file,
      Number(line) + lineAt(text, start) - 1,
      cause === TOO_DEEP ? cause : `malformed RDF/XML: ${cause ?? message}`,
    );
  }
  if (depth > 0)
    throw errorAt(
      file,
      lineAt(text, text.length),
      'the file ends before its tags are closed. Was the download cut short?',
    );
}
