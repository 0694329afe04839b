import { type Given, parseOptions } from '../settings/declare.js';
import { exportOptions } from './options.js';
import type { ExportSummary } from './write.js';

export type { ExportSummary };

export interface ExportOptions extends Given<typeof exportOptions> {
  /** Stops the export, which then rejects and leaves no file. */
  signal?: AbortSignal;
}

/** Writes a crawl's pages to `out`: a path, or a stream, which is left open. The default is standard output. */
export async function exportPages(folder: string, { signal, ...given }: ExportOptions = {}): Promise<ExportSummary> {
  const options = parseOptions(exportOptions, given);
  return (await import('./write.js')).writePages(folder, options, signal);
}
