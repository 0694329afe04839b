import { type Declarations, omit } from '../settings/declare.js';
import { filterOptions } from '../settings/filters.js';
import { wholeNumber } from '../settings/values.js';

export const searchOptions = {
  limit: { takes: '<n>', help: 'the most results; 0 for no limit', parse: wholeNumber(0), default: 10 },
  ...omit(filterOptions, ['minScore']),
} as const satisfies Declarations;
