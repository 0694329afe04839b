/** The content is of a kind that no reader takes, which is no fault of the file. */
export class UnreadableError extends Error {
  override readonly name = 'UnreadableError';
}
