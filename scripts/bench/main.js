// npm run bench -- [PART...] [--wikispeedia FOLDER] [--pages N]. It needs Debian or a relative, nginx and micromamba.
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { ablation, harvest } from './harvest.js';
import { machines, memory, politeness, scale } from './scale.js';
import { serveSites } from './sites.js';
import { render, russian, speed, startup } from './speed.js';

const PARTS = { harvest, ablation, speed, russian, render, startup, politeness, memory, machines, scale };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { wikispeedia: { type: 'string' }, pages: { type: 'string' } },
});
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`there is no part "${unknown}": choose from ${Object.keys(PARTS).join(', ')}`);
  process.exit(2);
}

const { hasEncyclopedia } = await serveSites(values.wikispeedia);
if (!hasEncyclopedia) console.error('without --wikispeedia FOLDER, the encyclopedia is left out');
console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  await PARTS[name]({ hasEncyclopedia, pages: values.pages && Number(values.pages) });
}
process.exit();
