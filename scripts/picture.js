// Draws docs/compare.svg, the README's picture, from a real comparison.
//   node scripts/picture.js                          the demo
//   node scripts/picture.js SEED --ontology FILE …   whatever `ontocrawl compare` takes, but --out
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const cli = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const given = process.argv.slice(2);
const out = mkdtempSync(join(tmpdir(), 'ontocrawl-picture-'));
try {
  const command = given.length > 0 ? 'compare' : 'demo';
  execFileSync(process.execPath, [cli, command, ...given, '--out', out], { stdio: 'inherit' });
  copyFileSync(join(out, 'harvest.svg'), new URL('../docs/compare.svg', import.meta.url));
} finally {
  rmSync(out, { recursive: true, force: true });
}
