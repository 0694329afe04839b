import { writeFileSync } from 'node:fs';
import test from 'ava';
import { crawl, explain, pages, resume } from 'ontocrawl';
import { run, scratch } from './support/command.js';
import { collect, crawled, graphSite, pathOf, pathsOf, prose, random, tree } from './support/crawl.js';
import { html, reply, serve } from './support/site.js';

/** A seed that links to so many pages. */
const star = (size) => graphSite([Array.from({ length: size }, (_, at) => at + 1), ...Array(size).fill([])]);
