import type { Shape } from '../index.js';
import { percent } from './print.js';

export const SHAPE_NAMES = ['head/best other', 'links per site', 'in clique', 'in strong component', 'dangling'];

export function shapeCells(shape: Shape): string[] {
  const shares = [shape.cliqueShare, shape.strongComponentShare, shape.danglingShare];
  return [shape.headRatio.toFixed(2), shape.linksPerSite.toFixed(2), ...shares.map(percent)];
}
