import { type ExportOptions, type ExportSummary, exportPages } from '../index.js';
import { counted, Exit, number, print, warn } from './print.js';

export async function run(folder: string, options: ExportOptions): Promise<void> {
  const stop = new AbortController();
  // With a file under way, the export is given the time to remove it.
  if (options.out) for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  try {
    report(await exportPages(folder, { ...options, signal: stop.signal }), options);
  } catch (error) {
    if (stop.signal.aborted) process.exitCode = Exit.interrupted;
    // A reader may leave a pipe early, and the command as a whole reports what else befalls standard output.
    else if ((error as NodeJS.ErrnoException).syscall !== 'write') throw error;
  }
}

function report({ format, pages, paragraphs, warning }: ExportSummary, { out }: ExportOptions): void {
  if (out && out !== '-') print([`Wrote ${counted(pages, 'page')} to ${out} as ${format}.`], process.stderr);
  if (paragraphs && pages > 0) {
    const { kept, foreign, repeated } = paragraphs;
    const leftOut = `left out ${number(foreign)} foreign and ${number(repeated)} repeated`;
    print([`Kept ${counted(kept, 'paragraph')}; ${leftOut}.`], process.stderr);
  }
  if (warning) warn(warning);
}
