import { existsSync, readFileSync } from 'node:fs';
import test from 'ava';
import { allows, parseRobots } from '../../dist/fetch/robots.js';

const file = new URL('../../../shared/data/robots/cases.json', import.meta.url);

/** Three cases predate RFC 9309, by which a path is the same whether escaped or not. */
const isOutdated = ({ file, url }) => file.startsWith('non-ascii-paths') && /\/(ツ|baz)$/.test(url);

(existsSync(file) ? test : test.skip)("passes the standard cases of Google's robotstxt-spec-test", (t) => {
  const cases = JSON.parse(readFileSync(file, 'utf8')).filter((one) => one.type === 'STANDARD' && !isOutdated(one));
  t.is(cases.length, 121);
  for (const one of cases) {
    const robots = parseRobots(Buffer.from(one.robots_base64, 'base64'), one.agent);
    t.is(allows(robots, one.url), one.expected === 'ALLOWED', `${one.file}: ${one.url}`);
  }
});
