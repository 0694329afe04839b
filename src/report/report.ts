import { existsSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { type Comparison, comparisonFile, type StrategyResult } from '../compare/compare.js';
import { Corpus } from '../corpus/corpus.js';
import { saveFile } from '../destination.js';
import { badInput, messageOf } from '../errors.js';
import type { ReportData, TrialView } from './data.js';
import { harvestCsv, harvestSvg } from './draw/harvest.js';
import { briefOf, crawlView } from './gather.js';
import { htmlOf } from './page.js';
import type { Report, ReportOptions } from './runs.js';

const MOST_ONLY = 50;

export async function writeReport(folder: string, { out, force }: ReportOptions): Promise<Report> {
  const comparison = readComparison(folder);
  // A comparison's folder may have been moved since it was made.
  const folders = comparison?.strategies.map(({ strategy }) => join(folder, strategy)) ?? [folder];
  const parts: ReportData[] = [];
  for (const one of folders) {
    await Corpus.read(one, async (corpus) => {
      const crawls = [await crawlView(corpus, 1 / folders.length)];
      // A report gets passed on, and the way to its folder is nobody else's business.
      crawls[0].status.folder = relative(resolve(folder, '..'), one);
      parts.push({ ...briefOf(corpus), crawls });
    });
  }
  const data = { ...parts[parts.length - 1], crawls: parts.flatMap(({ crawls }) => crawls) };
  let chart: string | undefined;
  if (comparison) {
    const trials = comparison.strategies.map(trialView);
    data.comparison = { judge: comparison.judge, trials };
    chart = join(folder, 'harvest.svg');
    await saveFile({ out: chart, force: true }, [harvestSvg(trials)]);
    await saveFile({ out: join(folder, 'harvest.csv'), force: true }, [harvestCsv(trials)]);
  }
  // The report in the crawl's own folder is ours to replace.
  const usual = join(folder, 'report.html');
  const file = out ?? usual;
  await saveFile({ out: file, force: force || resolve(file) === resolve(usual) }, [htmlOf(data)]);
  return {
    file,
    chart,
    pages: data.crawls.reduce((sum, { rows }) => sum + rows.length, 0),
    omitted: data.crawls.reduce((sum, { omitted }) => sum + omitted, 0),
  };
}

function readComparison(folder: string): Comparison | undefined {
  const file = comparisonFile(folder);
  if (!existsSync(file)) return undefined;
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    throw badInput(`cannot read ${file}: ${messageOf(error)}. Each strategy's own folder can still be reported on`);
  }
}

function trialView({ folder: _folder, foundAt, only, ...result }: StrategyResult): TrialView {
  const found = new Uint8Array(result.fetched);
  for (const fetch of foundAt) found[fetch - 1] = 1;
  return { ...result, harvest: found.join(''), only: only.slice(0, MOST_ONLY), onlyCount: only.length };
}
