import { Lexer, Parser, type ParserOptions, type TokenCallback } from 'n3';
import { errorAt } from '../../text/decode.js';
import { LIMITS, type Source } from '../ontology.js';
import { NO_BASE, type Statements } from './statements.js';

const NESTING: Record<string, number> = { '[': 1, '(': 1, '<<': 1, '<<(': 1, ']': -1, ')': -1, '>>': -1, ')>>': -1 };

/** Stands between the lexer and the parser, whose memory grows with every open bracket. */
function depthLimited(lexer: Lexer): { tokenize(text: string, pass: TokenCallback): void } {
  return {
    tokenize(text, pass): void {
      let depth = 0;
      lexer.tokenize(text, (error, token) => {
        if (depth > LIMITS.nesting) return;
        depth += NESTING[token?.type] ?? 0;
        const tooDeep =
          depth > LIMITS.nesting &&
          new Error(`Brackets nest past the limit of ${LIMITS.nesting} on line ${token.line}.`);
        pass(tooDeep || error, token);
      });
    },
  };
}

export function readTurtle({ file, text }: Source, statements: Statements): Promise<void> {
  return new Promise((resolve, reject) => {
    new Parser({ baseIRI: NO_BASE, lexer: depthLimited(new Lexer()) } as ParserOptions).parse(text, (error, quad) => {
      if (error) {
        const [, cause = error.message, line = 1] = /^(.*) on line (\d+)\.$/s.exec(error.message) ?? [];
        reject(errorAt(file, Number(line), `malformed Turtle. ${cause.slice(0, 200)}.`));
      } else if (quad) statements.addTriple(quad.subject, quad.predicate, quad.object);
      else resolve();
    });
  });
}
