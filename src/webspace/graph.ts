import { Corpus } from '../corpus/corpus.js';
import { badInput, type Warn, warnOf } from '../errors.js';
import { type Given, parseOptions, pick } from '../settings/declare.js';
import { coverageOf } from './coverage.js';
import { figuresOf, type GraphFigures, type SpaceFigures } from './figures.js';
import { FORMATS, type GraphFormat, graphOptions, hasWeights } from './options.js';
import { NodeReader, webOf } from './web.js';

export type GraphOptions = Omit<Given<typeof graphOptions>, 'node'>;

const USUAL_TOP = 10_000;

export async function graph(folder: string, options: GraphOptions = {}): Promise<GraphFigures & Partial<SpaceFigures>> {
  const table = pick(graphOptions, ['level', 'top', 'format', 'out', 'force']);
  const { level, top = USUAL_TOP, format, out, force } = parseOptions(table, options);
  if (format && !out) throw badInput('graph() exports to a file: give `out` too, or read exportGraph() as a stream');
  const file = out && { out, force, format: format ?? formatOf(out) };
  return Corpus.read(folder, async (corpus) => {
    const web = await webOf(corpus, level, file ? hasWeights(file.format) : false);
    if (file) {
      const [{ saveFile }, { formatted }] = await Promise.all([import('../destination.js'), import('./formats.js')]);
      await saveFile(file, formatted(web, file.format));
    }
    return figuresOf(web, coverageOf(corpus), top || Number.POSITIVE_INFINITY);
  });
}

export async function* exportGraph(
  folder: string,
  { onWarning, ...options }: Pick<GraphOptions, 'level' | 'format'> & { onWarning?: Warn } = {},
): AsyncGenerator<string> {
  const { level, format } = parseOptions(pick(graphOptions, ['level', 'format']), options);
  if (!format) throw badInput(`--format is required: one of ${FORMATS.join(', ')}`);
  const { formatted } = await import('./formats.js');
  const corpus = await Corpus.open(folder);
  try {
    await corpus.store.urls.load(false);
    for (const warning of coverageOf(corpus).warnings) warnOf({ onWarning })(warning);
    yield* formatted(await webOf(corpus, level, hasWeights(format)), format);
  } finally {
    await corpus.store.close();
  }
}

export async function graphNode(
  folder: string,
  key: number,
  options: Pick<GraphOptions, 'level'> = {},
): Promise<string> {
  const { level } = parseOptions(pick(graphOptions, ['level']), options);
  const node = graphOptions.node.parse(key, '--node');
  return Corpus.read(folder, async (corpus) => {
    const { nodes } = await NodeReader.read(corpus, level);
    if (node < nodes.size) return nodes.url(node);
    const known = nodes.size > 0 ? `the nodes are numbered from 0 to ${nodes.size - 1}` : 'the graph is empty';
    throw badInput(`there is no node ${node}: ${known}`);
  });
}

function formatOf(file: string): GraphFormat {
  const format = FORMATS.find((name) => new RegExp(`\\.${name}(\\.gz)?$`, 'i').test(file));
  if (!format) throw badInput(`the name ${file} does not tell the format: add --format ${FORMATS.join('|')}`);
  return format;
}
