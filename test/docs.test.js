// Runs the manual's examples as they stand, with a loopback proxy in the place of the example hosts.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import test from 'ava';
import { cli, run, scratch } from './support/command.js';
import { serveProxy } from './support/proxy.js';
import { html, serve } from './support/site.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (file) => readFileSync(join(root, file), 'utf8');

const SITE = {
  '/': html('Portal', 'Here are our pages on computer programming, and one on soup.', [
    ['/java', 'Java programming'],
    ['/ru/java', 'Язык Java'],
  ]),
  '/java': html(
    'Java',
    'Java is a programming language. The JVM runs its bytecode, and garbage collection frees memory.',
  ),
  '/ru/java': html(
    'Язык Java',
    'Язык Java служит для программирования. Его байт-код выполняет JVM, а сборка мусора освобождает память.',
  ),
};

/** A folder in which `ontocrawl` is both a command and a package. */
function workshop(t) {
  const cwd = scratch(t, 'work');
  for (const folder of ['bin', 'node_modules']) mkdirSync(join(cwd, folder), { recursive: true });
  symlinkSync(root, join(cwd, 'node_modules/ontocrawl'));
  writeFileSync(join(cwd, 'bin/ontocrawl'), `#!/bin/sh\nexec "${process.execPath}" "${cli}" "$@"\n`, { mode: 0o755 });
  return cwd;
}

for (const [file, made] of [
  ['README.md', 'java.jsonl'],
  ['docs/first-crawl.md', 'java.jsonl'],
  ['docs/recipes.md', 'russian.jsonl'],
  ['docs/library.md', 'recipes/index/CURRENT'],
]) {
  test(`the examples in ${file} run`, async (t) => {
    const site = await serve(t, SITE);
    const proxy = await serveProxy(t, { hosts: { 'example.org': site.origin, 'example.ru': site.origin } });
    const cwd = workshop(t);
    const env = {
      PATH: join(cwd, 'bin') + delimiter + process.env.PATH,
      http_proxy: proxy.url,
      https_proxy: proxy.url,
    };
    const execute = (command, args) => promisify(execFile)(command, args, { cwd, env });
    for (const [, kind, name, written] of read(file).matchAll(/^```(\w*)(?: title="(.+)")?\n([\s\S]*?)^```/gm)) {
      const code = written.replaceAll('https://example.', 'http://example.');
      if (name) writeFileSync(join(cwd, name), code);
      else if (kind === 'js') await execute(process.execPath, ['--input-type=module', '-e', code]);
      else if (kind === 'sh' && code.startsWith('ontocrawl ')) await execute('bash', ['-eo', 'pipefail', '-c', code]);
    }
    t.not(readFileSync(join(cwd, made), 'utf8'), '');
  });
}

test('the docs name every flag', async (t) => {
  const docs = readdirSync(join(root, 'docs')).map((file) => read(`docs/${file}`));
  const commands = [...(await run(['--help'])).stdout.matchAll(/^ {2}(?!help )(\w+) /gm)].map(([, name]) => name);
  t.true(commands.includes('crawl'));
  t.regex((await run(['--help'])).stdout, /^(.{0,80}\n)+$/);
  for (const command of commands) {
    const flags = (await run([command, '--help'])).stdout.match(/(?<=^ {2})--[\w-]+/gm);
    t.deepEqual(
      flags.filter((flag) => !docs.some((text) => text.includes(flag))),
      [],
    );
  }
});

test("the docs' links lead somewhere", (t) => {
  for (const file of ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)]) {
    const targets = [...read(file).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    t.deepEqual(
      targets.filter((target) => !existsSync(join(root, file, '..', target))),
      [],
      file,
    );
  }
});
