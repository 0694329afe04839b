import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const CLI = here('../../dist/cli/main.js');
/** Sites and peers are kept here between runs. */
export const HOME = process.env.ONTOCRAWL_BENCH ?? join(tmpdir(), 'ontocrawl-bench');
mkdirSync(HOME, { recursive: true });

const scratchRoot = mkdtempSync(join(HOME, 'run-'));
const children = new Set();
process.on('exit', () => {
  for (const child of children) child.kill();
  rmSync(scratchRoot, { recursive: true, force: true });
});
process.on('SIGINT', () => process.exit(130));

export const scratch = () => mkdtempSync(join(scratchRoot, 'x'));
export const remove = (folder) => rmSync(folder, { recursive: true, force: true });

/** A process that lasts until the benchmark ends or it is killed. */
export function background(command, args, options = { stdio: 'ignore' }) {
  const child = spawn(command, args.map(String), options);
  children.add(child);
  child.once('exit', () => children.delete(child));
  return child;
}

/** All that is resident, and the part of it that is no mapped file. */
function residentMb(pid) {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    const [all, own] = [/VmRSS:\s*(\d+)/, /RssAnon:\s*(\d+)/].map((field) => Number(field.exec(status)[1]) / 1024);
    return { all, own };
  } catch {
    return { all: 0, own: 0 };
  }
}

/** Runs a whole process, and gives its time, its output and its resident memory over time. */
export async function timed(command, args, { limit = 1800, output = 'pipe', cwd, env } = {}) {
  const start = performance.now();
  const child = background(command, args, { stdio: ['ignore', output, 'pipe'], cwd, env: { ...process.env, ...env } });
  const [stdout, stderr, memory] = [[], [], []];
  child.stdout?.on('data', (chunk) => stdout.push(chunk));
  child.stderr.on('data', (chunk) => stderr.push(chunk));
  const sampler = setInterval(() => memory.push(residentMb(child.pid)), 100);
  const timer = setTimeout(() => child.kill('SIGKILL'), limit * 1000);
  const [code] = await once(child, 'close');
  const seconds = (performance.now() - start) / 1000;
  clearInterval(sampler);
  clearTimeout(timer);
  if (code)
    throw new Error(
      `${command} ${args.join(' ')} exited with ${code}: ${Buffer.concat(stderr).toString().slice(-500)}`,
    );
  return {
    seconds,
    stdout: Buffer.concat(stdout).toString(),
    memory,
    peakMb: Math.max(0, ...memory.map(({ all }) => all)),
    cut: code === null,
  };
}

export const ontocrawl = (args, options) => timed(process.execPath, [CLI, ...args], options);

/** A crawl through the command, with its summary. */
export async function crawl(seeds, flags, out = scratch()) {
  const run = await ontocrawl(['crawl', ...[seeds].flat(), '--out', out, '--json', ...flags]);
  const summary = JSON.parse(run.stdout);
  return { ...run, out, summary, rate: summary.fetched / run.seconds };
}

export function sizeOf(folder) {
  const files = readdirSync(folder, { recursive: true }).map((file) => statSync(join(folder, file)));
  return files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));
export const percent = (share) => `${Math.round(share * 100)}%`;

/** Prints a Markdown table's head, and returns the function that prints a row. */
export function table(title, ...head) {
  const shown = (cell) =>
    typeof cell === 'number' ? cell.toLocaleString('en', { maximumFractionDigits: cell < 100 ? 2 : 0 }) : cell;
  const row = (...cells) => console.log(`| ${cells.map(shown).join(' | ')} |`);
  console.log(`\n## ${title}\n`);
  row(...head);
  row(...head.map(() => '---'));
  return row;
}
