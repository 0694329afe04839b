import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOME, here, remove, scratch, timed } from './measure.js';

const FOLDER = join(HOME, 'peers');
const PACKAGES = ['@spider-rs/spider-rs@0.0.157', 'crawlee@3.18.1', 'playwright@1.66.1'];
/** A slow peer is stopped after this many seconds, and rated by what it has written. */
const LIMIT = 60;

function install() {
  cpSync(here('peers'), FOLDER, { recursive: true });
  const options = { cwd: FOLDER, stdio: ['ignore', 2, 2] };
  if (!existsSync(join(FOLDER, 'node_modules'))) {
    writeFileSync(join(FOLDER, 'package.json'), '{ "private": true }');
    execFileSync('npm', ['install', ...PACKAGES], options);
  }
  if (!existsSync(join(FOLDER, 'scrapy'))) {
    execFileSync('micromamba', ['create', '-y', '-q', '-p', './scrapy', '-c', 'conda-forge', 'scrapy'], options);
  }
}

/** Runs one of the drivers in `peers/`, and counts the pages that it wrote. */
export async function peer(driver, seed) {
  install();
  const out = scratch();
  const command = driver.endsWith('.py') ? join(FOLDER, 'scrapy/bin/python') : process.execPath;
  const { seconds } = await timed(command, [driver, seed, out], { cwd: FOLDER, limit: LIMIT });
  const file = join(out, 'pages.jsonl');
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  let pages = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) pages++;
  remove(out);
  return { pages, rate: pages / seconds };
}
