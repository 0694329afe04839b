import { type ReportOptions, report } from '../index.js';
import { counted, number, print, printJson } from './print.js';

export async function run(folder: string, { json, ...options }: ReportOptions & { json?: boolean }): Promise<void> {
  const written = await report(folder, options);
  if (json) return printJson(written);
  const { file, chart, pages, omitted } = written;
  print([
    `Report: ${file}`,
    chart && `Chart:  ${chart}`,
    omitted > 0 &&
      `Its table holds the best ${counted(pages, 'page')} and leaves out ${number(omitted)}; its figures count them all.`,
  ]);
}
