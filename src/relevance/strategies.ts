import { Focused } from './focused.js';
import type { Judge } from './judge.js';
import { keyword } from './keyword.js';
import { Popular } from './popular.js';
import type { Strategy, StrategyContext } from './strategy.js';

type StrategyName = 'plain' | 'keyword' | 'focused' | 'popular' | 'focused-popular';

/** The frontier takes the shallowest of equals, so equal scores make a breadth-first crawl. */
const PLAIN: Strategy = { score: () => 0.5 };

export function builtInStrategy(name: StrategyName, context: StrategyContext, judge: Judge): Strategy {
  const { topic, languages } = context.focus;
  const aimed = topic !== undefined || languages.length > 0;
  switch (name) {
    case 'plain':
      return PLAIN;
    case 'keyword':
      return topic ? keyword(context.focus) : PLAIN;
    case 'focused':
      return aimed ? new Focused(context, judge) : PLAIN;
    case 'popular':
      return new Popular(context);
    case 'focused-popular':
      return new Popular(context, aimed ? new Focused(context, judge) : undefined);
  }
}
