/** A timer for a limit in milliseconds, where 0 is none. So is one too long for `setTimeout`, which would fire at once. */
export function timeLimit(limit: number, expire: () => void): NodeJS.Timeout | undefined {
  return limit > 0 && limit < 2 ** 31 ? setTimeout(expire, limit) : undefined;
}

/** What the work gives, or undefined if it takes longer than the limit. */
export function within<T>(limit: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = timeLimit(limit, () => resolve(undefined));
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
