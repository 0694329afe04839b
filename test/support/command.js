import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const cli = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** A path in a folder that is removed when the test ends. */
export function scratch(t, name = 'crawl') {
  const folder = mkdtempSync(join(tmpdir(), 'ontocrawl-'));
  t.teardown(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return join(folder, name);
}

/** Starts the command. `done` resolves to its exit code and output. */
export function start(args, { env, input = '', cwd } = {}) {
  const child = spawn(process.execPath, [cli, ...args.map(String)], { env: { ...process.env, ...env }, cwd });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  return { child, output, done: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

export const run = (args, options) => start(args, options).done;

export const jsonLines = (text) => text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
