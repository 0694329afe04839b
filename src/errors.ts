/** `bad-input` and `in-use` are the user's to mend; the others are failures of a run. */
export type ErrorCode = 'bad-input' | 'in-use' | 'storage' | 'no-seed' | 'redis';

/** An error that is meant for the user: its message names the cause and, where there is one, the fix. */
export class OntocrawlError extends Error {
  override readonly name = 'OntocrawlError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function badInput(message: string): OntocrawlError {
  return new OntocrawlError('bad-input', message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Receives what the user should know although the work goes on. */
export type Warn = (message: string) => void;

export function warnOf({ onWarning }: { onWarning?: Warn }): Warn {
  return onWarning ?? ((message) => process.emitWarning(message, 'OntocrawlWarning'));
}
