import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { badInput, type Warn } from '../errors.js';
import { decodeFile } from '../text/decode.js';
import { LIMITS, type Ontology } from './ontology.js';
import { readOwnXml } from './own-xml.js';

const BUNDLED = fileURLToPath(new URL('../../ontologies', import.meta.url));

function locate(name: string): string {
  const bundled = readdirSync(BUNDLED).map((file) => parse(file).name);
  const isFile = existsSync(name) && !statSync(name).isDirectory();
  if (!isFile && bundled.includes(name.toLowerCase())) return join(BUNDLED, `${name.toLowerCase()}.xml`);
  if (name === '-' || existsSync(name)) return name;
  throw badInput(`Cannot read ${name}: there is no such file. The bundled ontologies are ${bundled.join(', ')}.`);
}

export async function readOntology(file: string, _warn: Warn): Promise<Ontology> {
  let text = '';
  for await (const piece of decodeFile(locate(file))) {
    text += piece;
    if (text.length > LIMITS.characters) throw badInput(`${file} is too big.`);
  }
  return readOwnXml({ file, text: text.replace(/\r\n?/g, '\n') });
}
