import { Parser } from 'n3';
import { errorAt } from '../../text/decode.js';
import type { Source } from '../ontology.js';
import { NO_BASE, type Statements } from './statements.js';

export function readTurtle({ file, text }: Source, statements: Statements): Promise<void> {
  return new Promise((resolve, reject) => {
    new Parser({ baseIRI: NO_BASE }).parse(text, (error, quad) => {
      if (error) {
        const [, cause = error.message, line = 1] = /^(.*) on line (\d+)\.$/s.exec(error.message) ?? [];
        reject(errorAt(file, Number(line), `malformed Turtle. ${cause.slice(0, 200)}.`));
      } else if (quad) statements.addTriple(quad.subject, quad.predicate, quad.object);
      else resolve();
    });
  });
}
