// Readies a clone for `npm start`, or with --tests for `npm test`. A step that is already done is skipped.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const say = (message) => console.error(`setup: ${message}`);
const json = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined);
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'ignore' }).status === 0;

/** Output goes to standard error, which leaves standard output to the demo or the tests. */
function run(command) {
  say(command);
  return spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status === 0;
}

function fail(message) {
  say(message);
  process.exit(1);
}

function installDependencies() {
  // A linked folder belongs to another checkout, and `npm ci` would empty it.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const installed = json('node_modules/.package-lock.json')?.packages ?? {};
  const complete = Object.entries(json('package-lock.json').packages).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
  if (complete || run('npm ci --include=dev --ignore-scripts --no-audit --no-fund')) return;
  fail('the dependencies could not be installed.');
}

function build() {
  const filesIn = (folder, ending) =>
    existsSync(folder) ? readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(ending)) : [];
  const sources = filesIn('src', '.ts').filter((file) => !file.endsWith('.d.ts'));
  const outputOf = (source) => join('dist', source.replace(/ts$/, 'js'));
  const current =
    sources.length === filesIn('dist', '.js').length &&
    sources.every(
      (file) => modified(outputOf(file)) >= Math.max(modified(join('src', file)), modified('tsconfig.json')),
    );
  if (current) return;
  rmSync('dist', { recursive: true, force: true });
  if (run('npm run --silent build')) return;
  // The compiler writes its output even so, and the next run would take that for a good build.
  rmSync('dist', { recursive: true, force: true });
  fail('the build failed.');
}

function installWithApt(packages) {
  if (process.platform !== 'linux' || !succeeds('apt-get --version')) return false;
  const sudo = process.getuid() === 0 ? '' : 'sudo -n ';
  if (sudo && !succeeds('sudo -n apt-get --version')) return false;
  const apt = `${sudo}env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 -o Dpkg::Use-Pty=0`;
  run(`${apt} update`);
  return run(`${apt} install -y --no-install-recommends ${packages} >/dev/null`);
}

async function installBrowser() {
  const { howToGetBrowser, locateBrowser } = await import('../dist/render/locate.js');
  if (await locateBrowser()) return;
  if (!process.env.ONTOCRAWL_BROWSER) {
    if (installWithApt('chromium chromium-sandbox') && (await locateBrowser())) return;
    if (run('npm exec --no -- playwright install --no-shell chromium')) return;
  }
  say(`${howToGetBrowser()} Until then, script-built pages cannot be read.`);
}

function installRedis() {
  if (succeeds('redis-server --version') || installWithApt('redis-server')) return;
  const prefix = 'node_modules/.cache/redis';
  if (succeeds('micromamba --version') && run(`micromamba create -y -q -p ./${prefix} -c conda-forge redis-server`)) {
    // npm puts this folder on the PATH of its scripts.
    const link = 'node_modules/.bin/redis-server';
    rmSync(link, { force: true });
    symlinkSync(resolve(prefix, 'bin/redis-server'), link);
    return;
  }
  say('the tests of --redis need redis-server on PATH: "apt install redis-server" or "brew install redis".');
}

installDependencies();
build();
await installBrowser();
if (process.argv.includes('--tests')) installRedis();
